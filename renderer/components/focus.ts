/** An attachment for the next step, so that Enter takes it, unless the user is on their way elsewhere. */
export function focus(element: HTMLElement): void {
  if (!document.activeElement?.closest('nav')) element.focus({ preventScroll: true });
}

/** The same, but only once whatever had the focus has gone. */
export function focusIfLost(element: HTMLElement): void {
  if (document.activeElement === document.body) focus(element);
}

export const inView = (element: Element) => element.scrollIntoView({ block: 'nearest' });
