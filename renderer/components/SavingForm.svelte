<!-- A card that edits a copy of something stored, and offers Save once the copy differs. -->
<script lang="ts" generics="T extends object">
  import { isEqual } from 'es-toolkit';
  import type { Snippet } from 'svelte';
  import { unsaved } from '../shell/unsaved';

  interface Props {
    title: string;
    stored: T;
    action?: string;
    /** Resolves with nothing if saving failed, as `attempt` does. */
    onsave(draft: NoInfer<T>): Promise<unknown>;
    children: Snippet<[T]>;
  }

  let { title, stored, action = 'Save', onsave, children }: Props = $props();

  // As text, so that typing survives a reload that changes nothing here.
  const storedText = $derived(JSON.stringify(stored));
  let discards = $state(0);
  const draft = $derived.by(() => {
    void discards;
    const copy: T = $state(JSON.parse(storedText));
    return copy;
  });
  const draftText = $derived(JSON.stringify(draft));
  /** What was sent, which counts as stored before the core's news of it arrives. */
  let sentText = $derived(storedText);
  const isChanged = $derived(!isEqual(JSON.parse(draftText), JSON.parse(sentText)));

  $effect(() => (isChanged ? unsaved.hold(title) : undefined));

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    sentText = draftText;
    if (!(await onsave(JSON.parse(draftText)))) sentText = storedText;
  }
</script>

<form class="card stack" aria-label={title} onsubmit={submit}>
  <h2>{title}</h2>
  {@render children(draft)}
  {#if isChanged}
    <div class="row">
      <button class="primary">{action}</button>
      <button type="button" onclick={() => discards++}>Discard changes</button>
    </div>
  {/if}
</form>
