import { ROLES, type Role } from './rows';

/** Each role may do all that those below it may. */
export const hasRole = (role: Role, needed: Role): boolean =>
  ROLES.indexOf(role) >= ROLES.indexOf(needed);
