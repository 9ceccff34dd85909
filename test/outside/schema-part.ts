import { buildClientSchema, getNamedType, introspectionFromSchema, isEnumType, isInputObjectType } from 'graphql';
import { isInterfaceType, isObjectType, isScalarType, TypeInfo, visit, visitWithTypeInfo } from 'graphql';
import type { DocumentNode, GraphQLSchema, GraphQLType, IntrospectionType } from 'graphql';

/** The part of a schema that these operations use, with no descriptions. An input type or an enum is kept whole. */
export function partOf(schema: GraphQLSchema, operations: readonly DocumentNode[]): GraphQLSchema {
  const used = namesIn(schema, operations);
  const { __schema: whole } = introspectionFromSchema(schema, { descriptions: false });
  const isUsed = ({ name }: { name: string }) => used.has(name);
  const narrowed = (type: IntrospectionType): IntrospectionType => {
    if (type.kind === 'UNION') return { ...type, possibleTypes: type.possibleTypes.filter(isUsed) };
    if (type.kind !== 'OBJECT' && type.kind !== 'INTERFACE') return type;
    const fields = type.fields
      .filter((field) => used.has(`${type.name}.${field.name}`))
      .map((field) => ({
        ...field,
        args: field.args.filter(({ name }) => used.has(`${type.name}.${field.name}(${name})`)),
      }));
    return { ...type, fields, interfaces: type.interfaces.filter(isUsed) };
  };
  const types = whole.types.filter(isUsed).map(narrowed);
  const directives = whole.directives.filter(({ name }) => used.has(`@${name}`));
  return buildClientSchema({ __schema: { ...whole, types, directives } }, { assumeValid: true });
}

/** As `Type`, `Type.field`, `Type.field(argument)` and `@directive`. */
function namesIn(schema: GraphQLSchema, operations: readonly DocumentNode[]): Set<string> {
  const used = new Set<string>();
  const useType = (wrapped: GraphQLType) => {
    const type = getNamedType(wrapped);
    if (used.has(type.name)) return;
    used.add(type.name);
    if (isInputObjectType(type)) for (const field of Object.values(type.getFields())) useType(field.type);
  };
  const useField = (owner: GraphQLType, name: string, given: readonly string[]) => {
    useType(owner);
    if (!isObjectType(owner) && !isInterfaceType(owner)) return;
    const field = owner.getFields()[name];
    if (!field) return;
    used.add(`${owner.name}.${name}`);
    useType(field.type);
    if (isInterfaceType(owner)) for (const kind of schema.getPossibleTypes(owner)) useField(kind, name, given);
    for (const argument of field.args) {
      // A default reaches the fake's resolver, and `first` sets the cost.
      const isPlain = isScalarType(getNamedType(argument.type)) || isEnumType(argument.type);
      if (
        !given.includes(argument.name) &&
        !(isPlain && (argument.defaultValue !== undefined || argument.name === 'first'))
      )
        continue;
      used.add(`${owner.name}.${name}(${argument.name})`);
      useType(argument.type);
    }
  };
  const at = new TypeInfo(schema);
  const visitor = visitWithTypeInfo(at, {
    Field: ({ name, arguments: given = [] }) =>
      useField(
        at.getParentType()!,
        name.value,
        given.map((argument) => argument.name.value),
      ),
    Directive: ({ name }) => void used.add(`@${name.value}`),
  });
  for (const operation of operations) visit(operation, visitor);
  return used;
}
