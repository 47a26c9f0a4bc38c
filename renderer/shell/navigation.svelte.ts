import type { PropsOf, ScreenName } from './screens';
import { unsaved } from './unsaved';

interface Visit {
  screen: ScreenName;
  props: object;
  /** What the screen wants back when the user returns to it, such as its filters. */
  memory: Record<string, unknown>;
}

class Navigation {
  /** From the screen chosen in the sidebar to the one shown. */
  trail = $state.raw<Visit[]>([]);

  get current(): Visit | undefined {
    return this.trail.at(-1);
  }

  /** Opens a screen from another one, to which “Back” then leads. */
  go<Name extends ScreenName>(screen: Name, props?: PropsOf<Name>): void {
    this.show([...this.trail, { screen, props: props ?? {}, memory: {} }]);
  }

  /** Opens a screen afresh, as the sidebar does. */
  start<Name extends ScreenName>(screen: Name, props?: PropsOf<Name>): void {
    this.show([{ screen, props: props ?? {}, memory: {} }]);
  }

  back = () => this.show(this.trail.slice(0, -1));

  private show(trail: Visit[]): void {
    if (!unsaved.allowsLeaving()) return;
    // The keyboard goes on from the new screen, which takes a focus that is free once it has loaded.
    (document.activeElement as HTMLElement | null)?.blur();
    this.trail = trail;
  }

  /** Lists just these essays. It is where a chart's cells lead. */
  showEssays(title: string, keys: readonly string[], trait?: string): void {
    this.go('essays', { selection: { title, keys }, trait });
  }

  /** Reactive state that is still there when the user comes back from a screen opened with `go`. */
  remembered<T extends object>(name: string, initial: T): T {
    const state = $state(initial);
    return (this.current!.memory[name] ??= state) as T;
  }
}

export const navigation = new Navigation();
