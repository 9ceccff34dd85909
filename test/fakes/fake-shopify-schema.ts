import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, getArgumentValues, getNamedType, isLeafType, TypeInfo } from 'graphql';
import { visit, visitWithTypeInfo, type DocumentNode } from 'graphql';

export const SCHEMA_FILE = join(import.meta.dirname, 'shopify-admin.gen.graphql');

/** The part of Shopify's schema that the connector uses. `npm run test:outside` holds it against the whole. */
export const adminSchema = buildSchema(readFileSync(SCHEMA_FILE, 'utf8'), { assumeValid: true });

/**
 * A query's cost by Shopify's published rule: 1 for an object, 10 for a mutation, and for a connection 2 and its nodes
 * times the size asked for. A plain list is charged by its `first`, and as one object without.
 */
export function costOf(document: DocumentNode, variables: Record<string, unknown> = {}): number {
  const types = new TypeInfo(adminSchema);
  const sums = [0];
  const visitor = visitWithTypeInfo(types, {
    Field: {
      enter: () => void sums.push(0),
      leave(node) {
        const inner = sums.pop()!;
        const type = getNamedType(types.getType()!);
        if (isLeafType(type) || type.name === 'PageInfo') return;
        const paging = { ...types.getFieldDef()!, args: types.getFieldDef()!.args.filter((a) => a.name === 'first') };
        const size = Number(getArgumentValues(paging, node, variables).first ?? 1);
        const own = types.getParentType()!.name === 'Mutation' ? 10 : 1;
        sums.push(sums.pop()! + (type.name.endsWith('Connection') ? 2 + size * inner : size * (own + inner)));
      },
    },
  });
  visit(document, visitor);
  return sums[0]!;
}
