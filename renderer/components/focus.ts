/** An attachment for the next step, so that Enter takes it. */
export const focus = (element: HTMLElement) => element.focus({ preventScroll: true });

/** The same, but only once whatever had the focus has gone. */
export function focusIfLost(element: HTMLElement): void {
  if (document.activeElement === document.body) focus(element);
}

export const inView = (element: Element) => element.scrollIntoView({ block: 'nearest' });
