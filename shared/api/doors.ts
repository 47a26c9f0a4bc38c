/** What the doors and the window must agree on. It loads no library, so the preload can use it. */
export const CALL_CHANNEL = 'halfpoint:call';
export const NOTICE_CHANNEL = 'halfpoint:notice';

/** The longest that a server leaves its stream of notices silent. */
export const PULSE_MS = 5000;

export const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Charts set their own styles.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
