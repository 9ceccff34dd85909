import type { Principal } from '../platform/call-context.js';

/** Each may do all that those before it may. */
export const ROLES = ['viewer', 'reviewer', 'lead', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const principalOf = (id: string, role: Role): Principal => ({
  id,
  roles: ROLES.slice(0, ROLES.indexOf(role) + 1),
});
