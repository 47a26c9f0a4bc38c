<script lang="ts">
  import type { PacketBoard } from '#shared/api/packets';
  import { count } from '#shared/domain/words';
  import { untrack } from 'svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import { savePackets } from './savePackets';

  let { readers, onclose }: { readers: PacketBoard['readers']; onclose(): void } = $props();
  const everyone = $derived(readers.map(({ key }) => key));
  let chosen = $state(untrack(() => everyone));
</script>

<Dialog
  title="Save packets"
  action="Save {count(chosen.length, 'packet')}"
  onsubmit={() => savePackets(chosen)}
  {onclose}
>
  <fieldset class="stack">
    <legend class="unseen">Readers</legend>
    {#each readers as { key, name, unsent } (key)}
      <label>
        <input type="checkbox" value={key} bind:group={chosen} />
        {name}
        {#if unsent}<span class="soft">{count(unsent, 'essay')} to send</span>{/if}
      </label>
    {/each}
  </fieldset>
  {#if readers.length > 1}
    <p>
      <button type="button" class="link" onclick={() => (chosen = chosen.length ? [] : everyone)}>
        {chosen.length ? 'Choose nobody' : 'Choose everyone'}
      </button>
    </p>
  {/if}
  <p class="soft small">
    A packet holds one reader’s essays with students’ names masked, the rubric, anchors and practice
    round, and nobody else’s scores. Essays that are open to anyone, such as third reads, are shared
    out now.
  </p>
</Dialog>

<style>
  fieldset {
    gap: 4px;
    max-height: 40vh;
    overflow-y: auto;
  }
</style>
