import fs from 'node:fs';
import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { checkRelease } from './check-release.js';
import { builtInFiles } from './config-dir/release-files.js';

it.each(['refund_offline', 'cancel_order_offline', 'start_return_offline'])('%s must state its amount', (name) => {
  const templates = parse(fs.readFileSync('config/templates/en.yaml', 'utf8'));
  templates.statements[name] = 'It is done for order {{ order }}.';
  const files = { ...builtInFiles(), 'templates/en.yaml': stringify(templates) };
  expect(() => checkRelease({ id: '', files })).toThrow(`${name} must state its amount`);
});
