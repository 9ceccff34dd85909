/** Runs in the report. What a ticket says reaches the page only as text nodes. */
export const SCRIPT = `
const PAGE = 25;
const byId = (id) => document.getElementById(id);
const all = byId('data').textContent.trim().split('\\n').filter(Boolean).map((line) => JSON.parse(line));
byId('data').remove();
const FILTERS = {
  'Any outcome': () => true,
  'No person': (o) => o.unattended,
  'Simple, but needs a person': (o) => o.simple && !o.unattended,
  'Drafted': (o) => o.draft,
  'With an action': (o) => o.actions?.length,
  'Handed off': (o) => o.handOff,
  'Knowledge gap': (o) => o.gaps?.length,
  'Met later records': (o) => o.hindsight,
  'Failed': (o) => o.status === 'failed',
};
let found = all;
let first = 0;

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter(Boolean));
  return element;
}
const tag = (text, tone = '') => make('span', 'tag ' + tone, text);
const side = (title, text, otherwise, ...more) =>
  make('div', '', make('h4', '', title), make('p', text ? 'text' : 'muted', text || otherwise), ...more);

function card({ id, subject, text, reply, outcome: o }) {
  const tags = [
    ...(o.intents ?? []).map((intent) => tag(intent)),
    o.unattended && tag('no person', 'good'),
    o.handOff && tag('hand-off: ' + o.handOff.reason, 'warn'),
    o.hindsight && tag('met later records'),
    o.status === 'failed' && tag('failed', 'bad'),
  ];
  const details = [
    ...(o.actions ?? []).map((action) => make('p', 'action', action.text)),
    o.handOff && make('p', 'muted', o.handOff.summary),
    o.rules?.length && make('p', 'muted', 'Rule: ' + o.rules.join(', ')),
  ];
  const instead = o.cause ?? (o.status === 'no_reply' ? 'No reply is needed.' : 'No draft: a person takes it.');
  return make('article', 'card',
    make('div', 'heading', make('h3', '', ['Ticket ' + id, subject].filter(Boolean).join(' · ')), ...tags),
    make('div', 'sides',
      side('Customer', text),
      side("Deskhand's draft", o.draft, instead, ...details),
      side("Agent's reply", reply, 'The export has none.')));
}

function draw() {
  byId('tickets').replaceChildren(...found.slice(first, first + PAGE).map(card));
  const last = Math.min(first + PAGE, found.length);
  byId('place').textContent = found.length ? first + 1 + '–' + last + ' of ' + found.length.toLocaleString('en-US') : 'None';
  byId('previous').disabled = first === 0;
  byId('next').disabled = last === found.length;
}

function filter() {
  const [words, intent, shows] = [byId('search').value.trim().toLowerCase(), byId('intent').value, FILTERS[byId('show').value]];
  const says = ({ id, subject, text, reply, outcome: o }) =>
    [id, subject, text, reply, o.draft, o.handOff?.reason, ...(o.rules ?? [])].some((part) => part?.toLowerCase().includes(words));
  found = all.filter((ticket) => shows(ticket.outcome) && (!intent || ticket.outcome.intents?.includes(intent)) && (!words || says(ticket)));
  first = 0;
  draw();
}

byId('show').append(...Object.keys(FILTERS).map((name) => new Option(name)));
for (const id of ['search', 'intent', 'show']) byId(id).addEventListener('input', filter);
for (const [id, step] of [['previous', -PAGE], ['next', PAGE]]) {
  byId(id).addEventListener('click', () => {
    first += step;
    draw();
    byId('tickets').scrollIntoView();
  });
}
draw();
`;
