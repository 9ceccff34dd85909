import { NoDeprecatedCustomRule, printSchema, specifiedRules, validate } from 'graphql';
import { expect, it } from 'vitest';
import { OPERATIONS } from '../connectors/shopify-operations.js';
import { SCHEMA_FILE } from '../fakes/fake-shopify-schema.js';
import { partOf } from './schema-part.js';
import { PACKAGE, publishedSchema } from './shopify-schema.js';

const schema = publishedSchema();

it("sends operations that are valid in Shopify's schema, and use nothing deprecated", () => {
  const rules = [...specifiedRules, NoDeprecatedCustomRule];
  expect(OPERATIONS.flatMap((operation) => validate(schema, operation, rules))).toEqual([]);
});

it("gives the fake the part of Shopify's schema that they use", async () => {
  const header = `# From Shopify's Admin API schema in ${PACKAGE}. Written by \`npm run test:outside -- --update\`.`;
  await expect(`${header}\n\n${printSchema(partOf(schema, OPERATIONS))}\n`).toMatchFileSnapshot(SCHEMA_FILE);
});
