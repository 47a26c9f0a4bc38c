/** Whether a key press is for a field, a focused button or a dialog, and so is no shortcut. */
export function isTaken({ key, target }: KeyboardEvent): boolean {
  if (document.querySelector('dialog[open]')) return true;
  if (!(target instanceof Element)) return false;
  if (key === 'Enter' || key === ' ')
    return target.matches('button, summary, textarea, select, input');
  return target.matches('textarea, select, input');
}

/** After a click, Enter and Space should be the screen's again, not press the same button. */
export function releaseClicked({ detail }: MouseEvent): void {
  const focused = document.activeElement;
  if (detail && focused instanceof HTMLButtonElement && !focused.closest('dialog')) focused.blur();
}

/** AltGr reports as Ctrl and Alt together, and only picks a character. */
export const hasCommandKey = (event: KeyboardEvent): boolean =>
  event.metaKey || event.ctrlKey !== event.altKey;

export const COMMAND_KEY = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
