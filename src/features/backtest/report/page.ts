/** The report as far as its tickets, in Liquid. Every value is escaped unless it is marked raw. */
export const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{{ policy }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Backtest of {{ name }}</title>
<style>{{ style | raw }}</style>
</head>
<body>
<main>
<header>
  <h1>Backtest of {{ name }}</h1>
  <p class="muted">Tickets: {{ tickets }} · Deskhand, {{ written }} · Nothing was sent, paid or changed.</p>
</header>
{% if unfinished %}<div class="card warn"><p>{{ unfinished }}</p>
{% for failure in summary.failures %}<p>{{ failure[1] }} × {{ failure[0] }}</p>{% endfor %}</div>{% endif %}
<div class="grid tiles">
{% for tile in tiles %}<section class="card"><h2>{{ tile.label }}</h2><p class="figure">{{ tile.value }}</p><p class="muted">{{ tile.detail }}</p></section>
{% endfor %}</div>
<section class="card"><h2>How to read this</h2><ul>
{% for note in summary.notes %}<li>{{ note }}</li>
{% endfor %}<li>Columns used: {% for column in summary.columns %}{{ column[0] }} from “{{ column[1] }}”{% unless forloop.last %}, {% endunless %}{% endfor %}.</li>
</ul></section>
<div class="grid">
{% for chart in charts %}<section class="card"><h2>{{ chart.title }}</h2>
{% if chart.rows.size == 0 %}<p class="muted">None.</p>{% else %}<table>
{% for row in chart.rows %}<tr><th scope="row">{{ row.key }}</th><td class="bar"><progress aria-hidden="true" value="{{ row.count }}" max="{{ chart.rows[0].count }}"></progress></td><td>{{ row.shown }}</td><td class="muted">{{ row.share }}</td></tr>
{% endfor %}</table>{% endif %}</section>
{% endfor %}</div>
<div class="grid">
<section class="card"><h2>Money proposed</h2>
{% if money.size == 0 %}<p class="muted">None.</p>{% else %}<table>
<thead><tr><th>Currency</th><td>At once</td><td>On returns</td><td>In credit or goods</td><td>Total</td></tr></thead>
{% for row in money %}<tr><th scope="row">{{ row.currency }}</th>{% for amount in row.amounts %}<td>{{ amount }}</td>{% endfor %}</tr>
{% endfor %}</table>{% endif %}</section>
<section class="card"><h2>Knowledge gaps: {{ summary.gaps.total }}</h2>
{% if summary.gaps.total == 0 %}<p class="muted">No question was left without an article.</p>{% else %}<div class="scroll" tabindex="0"><table>
{% for gap in summary.gaps.top %}<tr><th scope="row">{{ gap.question }}</th><td>{{ gap.count }}</td></tr>
{% endfor %}</table></div>{% endif %}</section>
</div>
<div class="controls" id="controls">
  <h2>Drafts beside the real replies</h2>
  <input id="search" type="search" aria-label="Search" placeholder="Search">
  <select id="intent" aria-label="Intent"><option value="">Any intent</option>{% for intent in summary.intents %}<option>{{ intent[0] }}</option>{% endfor %}</select>
  <select id="show" aria-label="Outcome"></select>
  <button id="previous">Previous</button><span id="place" class="muted" role="status"></span><button id="next">Next</button>
</div>
<noscript><p>The list of tickets needs JavaScript.</p></noscript>
<div id="tickets"></div>
</main>
`;
