/** Commands reach the core through this, so that none of it is loaded to print help. */
export const core = () => import('./session');
