import { ActionCard } from '../actions/action-card';
import { api, body, type Context, type Ticket } from '../api/client';
import { useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { AskFirst } from '../ui/ask-first';
import { Notice } from '../ui/states';
import type { Commands } from './commands';

/** The oldest of a ticket's tasks: an approved action that a person carries out in the shop. */
export function Task({ ticket, context }: { ticket: Ticket; context: Context }) {
  const t = useWords().task;
  const task = ticket.tasks[0]!;
  return (
    <>
      <output className="outcome">
        <b>{t.title}</b>
      </output>
      <ul className="actions">
        {/* The person works from the lines, so each has a row of its own and none is cut short. */}
        <ActionCard action={task} orders={context.orders} withoutLines />
        {task.lines?.map(
          ({ id, name, quantity, variant }) => variant === undefined && <li key={id}>{`${quantity} × ${name}`}</li>,
        )}
      </ul>
      {task.replyWaits ? <p className="muted">{t.replyWaits}</p> : <Notice tone="warn">{t.wroteAgain}</Notice>}
    </>
  );
}

export function TaskButtons({ ticket, commands }: { ticket: Ticket; commands: Commands }) {
  const t = useWords().task;
  const { may } = useCaller();
  const params = { path: { id: ticket.id, task: ticket.tasks[0]!.id } };
  const answer = (done: boolean) => () =>
    commands.run({ send: () => body(api.POST('/v1/tickets/{id}/tasks/{task}', { params, body: { done } })) });
  const done = { label: t.done, title: t.doneTitle, hint: t.doneHint, run: answer(true) };
  const notDone = { label: t.notDone, title: t.notDoneTitle, hint: t.notDoneHint, run: answer(false) };

  if (!may('reviewer')) return null;
  return (
    <div className="buttons">
      <AskFirst look="primary" disabled={commands.busy} {...done} />
      <AskFirst disabled={commands.busy} {...notDone} />
    </div>
  );
}
