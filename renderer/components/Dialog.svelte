<!-- Open for as long as it is on the page. If `onsubmit` throws, it stays open and says why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Callout from './Callout.svelte';

  interface Props {
    title: string;
    /** The label of the main button. Without one, the dialog only informs. */
    action?: string;
    /** Whether the action destroys something. */
    danger?: boolean;
    dismissal?: string;
    width?: number;
    onsubmit?(): unknown;
    onclose(): void;
    children: Snippet;
  }

  let {
    title,
    action,
    danger = false,
    dismissal = action ? 'Cancel' : 'Close',
    width = 480,
    onsubmit,
    onclose,
    children,
  }: Props = $props();
  let dialog: HTMLDialogElement;
  let problem = $state<string>();
  let isBusy = $state(false);

  $effect(() => dialog.showModal());

  /** Whether the work was done. A refusal is shown here, since a toast would lie behind the dialog. */
  export async function attempt(work: () => unknown): Promise<boolean> {
    [problem, isBusy] = [undefined, true];
    try {
      await work();
    } catch (error) {
      problem = (error as Error).message;
    }
    isBusy = false;
    return problem === undefined;
  }

  function close() {
    dialog?.close();
    onclose();
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (action && !isBusy && (await attempt(() => onsubmit?.()))) close();
  }
</script>

<dialog bind:this={dialog} style:width="{width}px" aria-label={title} {onclose}>
  <form class="stack" onsubmit={submit}>
    <h2>{title}</h2>
    {@render children()}
    <div class="stack foot">
      {#if problem}<Callout tone="bad">{problem}</Callout>{/if}
      <div class="row">
        <button type="button" class="push" onclick={close}>{dismissal}</button>
        {#if action}<button class={['primary', { danger }]} aria-disabled={isBusy}>
            {action}
          </button>{/if}
      </div>
    </div>
  </form>
</dialog>

<style>
  dialog {
    padding: 20px 22px 0;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--card);
    color: var(--ink);
    box-shadow: var(--shadow);
    scroll-padding-bottom: 70px;
  }

  dialog::backdrop {
    background: rgb(20 20 24 / 0.4);
  }

  .foot {
    position: sticky;
    bottom: 0;
    margin: -4px -22px 0;
    padding: 8px 22px 16px;
    background: var(--card);
  }

  .danger {
    --accent: var(--bad);
  }
</style>
