<script lang="ts">
  import { count } from '#shared/domain/words';
  import type { SuspectKind } from '#shared/suspects/suspect';
  import { untrack } from 'svelte';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { toasts } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';

  interface Props {
    which: { kind: SuspectKind; trait?: string };
    /** How many suspects are open. */
    most: number;
    onsent(): void;
    onclose(): void;
  }

  let { which, most, onsent, onclose }: Props = $props();

  const USUAL_SIZE = 30;
  const people = new Query('people.list', () => ({}));
  // Whoever sends a batch has seen the list.
  const others = $derived(people.value?.filter(({ key }) => key !== session.overview.me.key));
  const first = untrack(() => Math.min(most, USUAL_SIZE));
  const order = $state({ size: first, controls: first, readers: [] as string[] });

  async function send() {
    const { suspect, control } = await call('rereads.send', { ...which, ...order });
    const isShort = suspect < order.size || control < order.controls;
    toasts.show(
      `Sent ${count(suspect, 'suspect')} and ${count(control, 'control')}.${isShort ? ' No more could be read blind by these readers.' : ''}`,
    );
    onsent();
  }
</script>

<Dialog title="Send for blind re-reading" action="Send" onsubmit={send} {onclose}>
  <p class="soft">
    The top suspects are shuffled with essays drawn at random. Readers get them in Annotate like any
    other essay, and see neither which is which nor what was given before. Gold does not change.
    {#if which.kind === 'labels'}Ask them to check every label of these essays.{/if}
  </p>
  <div class="row">
    <label class="field">
      Suspects <input type="number" min="1" max={most} required bind:value={order.size} />
    </label>
    <label class="field">
      Random controls <input type="number" min="1" required bind:value={order.controls} />
    </label>
  </div>
  <fieldset class="row">
    <legend>Readers</legend>
    {#each others ?? [] as { key, name } (key)}
      <label><input type="checkbox" value={key} bind:group={order.readers} /> {name}</label>
    {/each}
  </fieldset>
  {#if others?.length === 0}
    <Callout>You have seen the suspects, so someone else must read. Add them under Team.</Callout>
  {:else}
    <p class="soft small">Nobody gets an essay that they have read or been shown before.</p>
  {/if}
</Dialog>
