<!-- One reader's versions of one essay, side by side, for the lead to choose from. -->
<script lang="ts">
  import type { Conflict, VersionView } from '#shared/api/packets';
  import { UNIT_KINDS, unitsOf } from '#shared/domain/layout';
  import { FLAG_NAMES } from '#shared/domain/rows';
  import { formatValue } from '#shared/domain/status';
  import { capitalised } from '#shared/domain/words';
  import { dateAndTime } from '../../../client/dates';
  import { Query } from '../../../client/query.svelte';
  import { call, session } from '../../../client/session.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import EssayText from '../../../components/EssayText.svelte';
  import LabelChip from '../../../components/LabelChip.svelte';
  import Loaded from '../../../components/Loaded.svelte';

  interface Props {
    essay: string;
    reader: string;
    title: string;
    name: string;
    onclose(): void;
  }

  let { essay, reader, title, name, onclose }: Props = $props();
  const query = new Query('packets.conflict', () => ({ essay, reader }));
  const versions = $derived(query.value?.versions ?? []);
  const traits = $derived(session.overview.traits.filter(({ asked }) => asked));
  let picked = $state<string>();
  const version = $derived(picked ?? versions[0]?.id);

  const differingUnits = ({ layout, text }: Conflict) =>
    UNIT_KINDS.flatMap((kind) =>
      unitsOf(layout, kind).map((range, index) => ({ kind, index, text: text.slice(...range) })),
    ).filter(({ kind, index }) => new Set(versions.map((one) => one.labels[kind][index])).size > 1);

  function statusOf({ isSubmitted, isSkipped, submittedAt }: VersionView): string {
    if (!isSubmitted) return isSkipped ? 'Skipped' : 'Not finished';
    return submittedAt ? `Submitted ${dateAndTime(submittedAt)}` : 'Submitted';
  }

  const choose = () =>
    call('packets.choose', { essay, reader, version, among: versions.map(({ id }) => id) });
</script>

<Dialog
  title="{name}’s versions of {title}"
  action={versions.length ? 'Keep the chosen version' : undefined}
  width={760}
  onsubmit={choose}
  {onclose}
>
  <Loaded {query}>
    {#snippet children(conflict)}
      <table>
        <thead>
          <tr>
            <td></td>
            {#each versions as { id, stands }, at (id)}
              <th>
                <label>
                  <input
                    type="radio"
                    name="version"
                    checked={id === version}
                    onchange={() => (picked = id)}
                  />
                  Version {at + 1}
                  {#if stands}<span class="tag">Stands now</span>{/if}
                </label>
              </th>
            {/each}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th>Status</th>
            {#each versions as one (one.id)}<td>{statusOf(one)}</td>{/each}
          </tr>
          {#each traits as { key, name } (key)}
            <tr>
              <th>{capitalised(name)}</th>
              {#each versions as { id, code, scores } (id)}
                {const value = $derived(code ?? scores[key])}
                <td><strong>{value === undefined ? 'No score' : formatValue(value)}</strong></td>
              {/each}
            </tr>
          {/each}
          {#if versions.some(({ note, flag }) => note || flag)}
            <tr>
              <th>Note</th>
              {#each versions as { id, note, flag } (id)}
                <td>
                  {note}
                  {#if flag}<span class="tag bad">{FLAG_NAMES[flag.kind]}</span> {flag.note}{/if}
                </td>
              {/each}
            </tr>
          {/if}
          {#each differingUnits(conflict) as { kind, index, text } (kind + index)}
            <tr>
              <th>
                {capitalised(kind)}
                {index + 1}
                <small class="clipped">{text}</small>
              </th>
              {#each versions as { id, labels } (id)}
                <td><LabelChip {kind} id={labels[kind][index]} /></td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
      <details>
        <summary>Read the essay</summary>
        <EssayText essay={conflict} compact />
      </details>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  table {
    table-layout: fixed;
    overflow-wrap: anywhere;
  }
</style>
