import fs from 'node:fs';
import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { YamlFile } from '../platform/settings/yaml-file.js';
import { Wording } from './wording.js';

it.each(['refund_offline', 'cancel_order_offline', 'start_return_offline'])('%s must state its amount', (name) => {
  const templates = parse(fs.readFileSync('config/templates/en.yaml', 'utf8'));
  templates.statements[name] = 'It is done for order {{ order }}.';
  expect(() => new Wording(new YamlFile('en.yaml', stringify(templates)))).toThrow(`${name} must state its amount`);
});
