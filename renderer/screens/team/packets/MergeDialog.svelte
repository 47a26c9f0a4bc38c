<!-- What returns would add, before any of it is taken. -->
<script lang="ts">
  import type { Merge } from '#shared/api/packets';
  import { count } from '#shared/domain/words';
  import { describeReturn } from '#shared/workflow/returnWords';
  import { onMount } from 'svelte';
  import { dateAndTime } from '../../../client/dates';
  import { call } from '../../../client/session.svelte';
  import { attempt, toasts } from '../../../client/toasts.svelte';
  import Callout from '../../../components/Callout.svelte';
  import Dialog from '../../../components/Dialog.svelte';

  interface Props {
    files: { name: string; bytes: Uint8Array }[];
    onclose(): void;
  }

  let { files, onclose }: Props = $props();
  let preview = $state.raw<Merge>();
  const sound = $derived(
    files.filter(({ name }) => preview?.returns.some(({ file }) => file === name)),
  );

  onMount(async () => {
    preview = (await attempt(call('packets.merge', { files, preview: true })))?.value;
    if (!preview) onclose();
  });

  async function merge() {
    await call('packets.merge', { files: sound });
    toasts.show(`Took in ${count(sound.length, 'return')}.`);
  }
</script>

<Dialog
  title="Take in returns"
  action={sound.length ? `Take in ${count(sound.length, 'return')}` : undefined}
  onsubmit={merge}
  {onclose}
>
  {#if preview}
    {#each preview.refused as { reason }, at (at)}<Callout tone="bad">{reason}</Callout>{/each}
    {#each preview.returns as summary, at (at)}
      <div>
        <p>
          <strong>{summary.reader}</strong>
          <span class="soft small">saved {dateAndTime(summary.savedAt)}</span>
        </p>
        <p>{describeReturn(summary)}</p>
      </div>
    {/each}
  {:else}
    <p class="soft" role="status">Checking {count(files.length, 'file')}…</p>
  {/if}
</Dialog>
