import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, body, isStatus, type Schemas } from '../api/client';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { AskFirst } from '../ui/ask-first';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import { ErrorLine, Failed, Loading, Notice } from '../ui/states';
import { useToast } from '../ui/toasts';
import { useWriting, type Writing } from './article-draft';
import { Field } from './field';

type Article = Schemas['Articles']['items'][number];

const opened = ({ name, version, title, text }: Article): Writing => ({
  name,
  version: version ?? undefined,
  title,
  text,
});

export function Articles() {
  const t = useWords().improve;
  const format = useFormats();
  const [writing, change] = useWriting();
  const [search, setSearch] = useState('');
  const query = useQuery({ queryKey: ['articles'], queryFn: () => body(api.GET('/v1/articles')) });
  if (!query.data) return query.isError ? <Failed query={query} /> : <Loading />;
  if (writing) return <ArticleForm writing={writing} articles={query.data.items} />;
  const found = query.data.items.filter(({ title, text }) =>
    `${title} ${text}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <section className="card">
      <div className="inline">
        <input
          className="spacer"
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Button onPress={() => change(() => ({ title: '', text: '' }))}>{t.newArticle}</Button>
      </div>
      {found.length === 0 && <p className="muted nothing">{t.noArticles}</p>}
      <ul className="rules">
        {found.map((article) => (
          <li key={article.name}>
            <button type="button" onClick={() => change(() => opened(article))}>
              <b>{article.title}</b>
              <span className="muted">
                {article.changedAt ? `${article.changedBy} · ${format.time(article.changedAt)}` : t.fromFolder}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function ArticleForm({ writing, articles }: { writing: Writing; articles: readonly Article[] }) {
  const { improve: t, common } = useWords();
  const toast = useToast();
  const [, change] = useWriting();
  const { name, version, title, text, question, reply } = writing;
  const set = (part: Partial<Writing>) => change(() => ({ ...writing, ...part }));
  const close = () => change(() => null);
  const stored = articles.find((article) => article.name === name);
  const isOvertaken = name !== undefined && (!stored || (stored.version ?? undefined) !== version);
  const save = useMutation({
    mutationFn: () => body(api.POST('/v1/articles', { body: { name, version, title, text, question } })),
    onSuccess: ({ found }) => (close(), found === false ? toast(t.savedUnfound, 'warn') : toast(t.saved)),
  });
  const remove = useMutation({
    mutationFn: () => body(api.POST('/v1/articles/remove', { body: { name: name!, version: version! } })),
    onSuccess: () => (close(), toast(t.removed)),
  });
  /** What has been written for the gap goes on under the question, as a section of the other article. */
  function putInto(other: string) {
    const article = articles.find((listed) => listed.name === other);
    const heading = `# ${question}\n\n`;
    const answer = name === undefined ? text : text.includes(heading) ? text.split(heading).at(-1)! : (reply ?? '');
    const fresh = { name: undefined, version: undefined, title: question, text: answer };
    set(article ? { ...opened(article), text: `${article.text}\n\n${heading}${answer}` } : fresh);
  }
  const error = save.error ?? remove.error;
  return (
    <div className="card">
      <form onSubmit={(event) => (event.preventDefault(), save.mutate())}>
        <h2>{name ? t.editArticle : t.newArticle}</h2>
        {question && (
          <>
            <Notice tone="info">
              <p>{t.forGap(question)}</p>
              <p>{reply ? t.fromReply : t.noReply}</p>
            </Notice>
            <Field label={t.putInto}>
              {(control) => (
                <Select
                  {...control}
                  none={t.newArticle}
                  options={Object.fromEntries(articles.map((article) => [article.name, article.title]))}
                  value={name ?? ''}
                  onPick={putInto}
                />
              )}
            </Field>
          </>
        )}
        <Field label={t.title}>
          {(control) => (
            <input
              {...control}
              required
              maxLength={300}
              value={title}
              onChange={({ target }) => set({ title: target.value })}
            />
          )}
        </Field>
        <Field label={t.text} hint={t.textHint}>
          {(control) => (
            <textarea
              {...control}
              className="tall"
              required
              maxLength={100_000}
              value={text}
              onChange={({ target }) => set({ text: target.value })}
            />
          )}
        </Field>
        {stored?.inFolder && <p className="muted small">{t.folderHint}</p>}
        {isOvertaken && !save.isPending && (
          <Notice tone="warn">
            <p>{t.articleOvertaken}</p>
            {stored && <p className="letter">{stored.text}</p>}
          </Notice>
        )}
        <ErrorLine error={isStatus(error, 409) ? null : error} />
        <div className="inline">
          {isOvertaken ? (
            <Button key="over" onPress={() => set({ name: stored?.name, version: stored?.version ?? undefined })}>
              {t.carryOver}
            </Button>
          ) : (
            <Button key="save" type="submit" look="primary" disabled={save.isPending}>
              {t.save}
            </Button>
          )}
          <Button onPress={close}>{common.cancel}</Button>
        </div>
      </form>
      {version && !isOvertaken && (
        <div className="inline">
          <AskFirst
            label={stored?.inFolder ? t.useFile : t.removeArticle}
            title={t.removeTitle}
            hint={t.removeHint}
            run={remove.mutate}
          />
        </div>
      )}
    </div>
  );
}
