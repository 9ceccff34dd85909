import { Clock, Zap } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { useActionKind } from '../actions/kinds';
import type { Schemas } from '../api/client';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { Viewers } from '../ticket/viewers';
import { Badge } from '../ui/states';

interface Props {
  readonly row: Schemas['TicketRow'];
  readonly to: string;
  readonly current: boolean;
  readonly withStatus: boolean;
}

export function TicketRow({ row, to, current, withStatus }: Props) {
  const t = useWords();
  const format = useFormats();
  const kindOf = useActionKind();
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) item.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  const handedOff = row.status === 'handed_off';

  return (
    <li ref={item}>
      <Link to={to} className="row" aria-current={current || undefined}>
        <span className="row-line">
          <b className="clip">{row.customer || t.list.stranger}</b>
          <span className="muted small clip">{row.orderNumbers[0] ?? row.externalId}</span>
          <time className="muted small" dateTime={row.since}>
            {format.age(row.since)}
          </time>
        </span>
        <span className="clip muted">{row.preview || t.list.noText}</span>
        <span className="badges">
          {row.priority === 0 && (
            <Badge tone="bad">
              <Zap />
              {t.list.urgent}
            </Badge>
          )}
          {handedOff && <Badge tone={row.priority < 2 ? 'bad' : 'warn'}>{labelOf(t.reasons, row.reason ?? '')}</Badge>}
          {row.autoSendAt && (
            <Badge tone="warn">
              <Clock />
              {t.list.autoSends(format.moment(row.autoSendAt))}
            </Badge>
          )}
          {withStatus && !handedOff && !row.autoSendAt && (
            <Badge tone={row.status === 'replied' ? 'good' : 'neutral'}>{t.statuses[row.status]}</Badge>
          )}
          {row.actions.map(({ type, amount }, index) => (
            <Badge key={index} tone="accent">
              {kindOf(type).title} {amount}
            </Badge>
          ))}
          {row.actions.length === 0 && row.intents.map((intent) => <Badge key={intent}>{t.intents[intent]}</Badge>)}
          {row.needsLead && <Badge tone="warn">{t.list.lead}</Badge>}
          <Viewers names={row.viewers} />
        </span>
      </Link>
    </li>
  );
}
