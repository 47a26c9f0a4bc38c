/** Whether a key press belongs to a field or a dialog rather than to the screen's shortcuts. */
export function isTyping({ target }: KeyboardEvent): boolean {
  if (document.querySelector('dialog[open]')) return true;
  return target instanceof Element && target.matches('textarea, select, input:not([type=radio])');
}

/** Whether Enter or Space would press a button that the user has moved to by keyboard. */
export const isPressingButton = ({ key, target }: KeyboardEvent): boolean =>
  (key === 'Enter' || key === ' ') &&
  target instanceof Element &&
  target.matches(':is(button, summary):focus-visible');

export const COMMAND_KEY = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
