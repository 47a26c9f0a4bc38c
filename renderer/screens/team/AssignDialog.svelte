<script lang="ts">
  import type { Member } from '#shared/api/team';
  import { count } from '#shared/domain/words';
  import { untrack } from 'svelte';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { toasts } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import PercentField from '../../components/PercentField.svelte';
  import SetSelect from '../../components/SetSelect.svelte';

  let { members, onclose }: { members: Member[]; onclose(): void } = $props();
  const { settings, sets } = session.overview;
  const active = untrack(() => members).filter((member) => member.active);
  const readers = active.filter(({ role }) => role === 'reader');

  const plan = $state({
    readers: (readers.length > 1 ? readers : active).map(({ name }) => name),
    reads: settings.readsPerEssay,
    extraShare: 0,
    unaidedShare: settings.unaidedShare,
    set: undefined as string | undefined,
  });
  const preview = new Query('team.assign', () => ({ ...plan, preview: true }));

  async function assign() {
    const { reads } = await call('team.assign', plan);
    toasts.show(`Assigned ${count(reads, 'read')}.`);
  }
</script>

<Dialog title="Assign essays" action="Assign" width={760} onsubmit={assign} {onclose}>
  <fieldset>
    <legend>Readers, and how many essays each would get</legend>
    <div class="columns" style:--column="200px" style:--gap="6px 20px">
      {#each active as { key, name } (key)}
        {const share = $derived(preview.value?.readers.find((reader) => reader.name === name))}
        <label>
          <input type="checkbox" value={name} bind:group={plan.readers} />
          {name}
          {#if share}<span class="tag">+{share.added}</span>{/if}
        </label>
      {/each}
    </div>
  </fieldset>
  {#if sets.length}<p class="row">Essays of <SetSelect bind:set={plan.set} /></p>{/if}
  <label class="row">
    Reads of each essay <input type="number" min="1" max="20" required bind:value={plan.reads} />
  </label>
  <label class="row">
    One more read for <PercentField bind:share={plan.extraShare} /> of the essays
  </label>
  {#if settings.labelling}
    <label class="row">
      No label suggestions on <PercentField bind:share={plan.unaidedShare} /> of the essays
    </label>
  {/if}
  {#if preview.error}
    <Callout tone="warn">{preview.error.message}</Callout>
  {:else if preview.value}
    {const { reads, unfilled, linked } = $derived(preview.value)}
    <Callout tone={unfilled || !linked ? 'warn' : 'good'}>
      {reads
        ? `${count(reads, 'read')} to share out, each reader in a random order.`
        : 'Every essay has these reads already.'}
      {#if unfilled}Nobody chosen may take {count(unfilled, 'further read')}.{/if}
      {linked
        ? 'Shared essays link all these readers, so their severity can be compared.'
        : 'Too few essays are shared to compare the readers’ severity: give some essays one more read.'}
    </Callout>
  {/if}
</Dialog>
