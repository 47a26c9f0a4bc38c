<!-- Open for as long as it is on the page. If `onsubmit` throws, it stays open and says why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Callout from './Callout.svelte';

  interface Props {
    title: string;
    /** The label of the main button. Without one, the dialog only informs. */
    action?: string;
    wide?: boolean;
    onsubmit?(): unknown;
    onclose(): void;
    children: Snippet;
  }

  let { title, action, wide = false, onsubmit, onclose, children }: Props = $props();
  let dialog: HTMLDialogElement;
  let problem = $state<string>();
  let isBusy = $state(false);

  $effect(() => dialog.showModal());

  function close() {
    dialog?.close();
    onclose();
  }

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    isBusy = true;
    try {
      await onsubmit?.();
      close();
    } catch (error) {
      problem = (error as Error).message;
    }
    isBusy = false;
  }
</script>

<dialog bind:this={dialog} class={{ wide }} aria-label={title} {onclose}>
  <form class="stack" onsubmit={submit}>
    <h2>{title}</h2>
    {@render children()}
    {#if problem}<Callout tone="bad">{problem}</Callout>{/if}
    <div class="row buttons">
      <button type="button" onclick={close}>{action ? 'Cancel' : 'Close'}</button>
      {#if action}<button class="primary" disabled={isBusy}>{action}</button>{/if}
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 480px;
    padding: 20px 22px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--card);
    color: inherit;
    box-shadow: var(--shadow);
  }

  .wide {
    width: 760px;
  }

  dialog::backdrop {
    background: rgb(20 20 24 / 0.4);
  }

  .buttons {
    justify-content: end;
    margin-top: 4px;
  }
</style>
