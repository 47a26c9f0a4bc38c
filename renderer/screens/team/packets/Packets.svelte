<!-- Work that goes out to readers as files, and comes back as files. -->
<script lang="ts">
  import type { PacketBoard } from '#shared/api/packets';
  import { count } from '#shared/domain/words';
  import { dateAndTime } from '../../../client/dates';
  import { fileInputs } from '../../../client/files';
  import { Query } from '../../../client/query.svelte';
  import { attempt } from '../../../client/toasts.svelte';
  import Callout from '../../../components/Callout.svelte';
  import FileButton from '../../../components/FileButton.svelte';
  import ConflictDialog from './ConflictDialog.svelte';
  import MergeDialog from './MergeDialog.svelte';
  import SaveDialog from './SaveDialog.svelte';
  import { savePackets } from './savePackets';

  const query = new Query('packets.board', () => ({}));
  const { readers, conflicts, withheld } = $derived<PacketBoard>(
    query.value ?? { readers: [], conflicts: [], withheld: 0 },
  );
  const sent = $derived(readers.filter(({ savedAt }) => savedAt));
  let isSaving = $state(false);
  let returns = $state.raw<Awaited<ReturnType<typeof fileInputs>>>();
  let conflict = $state.raw<PacketBoard['conflicts'][number]>();

  async function takeIn(files: File[]) {
    returns = (await attempt(fileInputs(files)))?.value;
  }
</script>

<section class="card stack" aria-label="Packets">
  <div class="row">
    <h2>Packets</h2>
    <div class="row push">
      <button disabled={!readers.length} onclick={() => (isSaving = true)}>Save packets</button>
      <FileButton label="Take in returns…" multiple onchoose={takeIn} />
    </div>
  </div>
  {#if !sent.length}
    <p class="soft">
      For readers on their own machines, with no network. {readers.length
        ? ''
        : 'Add readers first.'}
      Save each a packet of their essays. They open it in Halfpoint and send you a file of their work,
      which you take in here.
    </p>
  {/if}
  {#if conflicts.length || withheld}
    <Callout tone="warn">
      <p>
        {count(conflicts.length + withheld, 'essay was', 'essays were')} judged differently by the same
        reader on two machines. Until you choose, the later submission counts.
      </p>
      <ul>
        {#each conflicts as one (one.essay + one.reader)}
          <li>
            <button class="link" onclick={() => (conflict = one)}>
              Compare {one.name}’s versions of {one.title}
            </button>
          </li>
        {/each}
        {#if withheld}<li>{withheld} will be shown once you have read the essay yourself.</li>{/if}
      </ul>
    </Callout>
  {/if}
  {#if sent.length}
    <table>
      <thead>
        <tr>
          <th>Reader</th>
          <th>Last packet</th>
          <th>Last return</th>
          <th><span class="unseen">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        {#each sent as { key, name, savedAt, returnedAt, unsent } (key)}
          <tr>
            <th>{name}</th>
            <td>
              {dateAndTime(savedAt!)}
              {#if unsent}<span class="tag warn">{count(unsent, 'essay')} to send</span>{/if}
            </td>
            <td class={{ soft: !returnedAt }}>
              {returnedAt ? dateAndTime(returnedAt) : 'None yet'}
            </td>
            <td class="number">
              <button
                class="link"
                aria-label="Save a new packet for {name}"
                onclick={() => attempt(savePackets([key]))}
              >
                Save a new packet
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</section>

{#if isSaving}<SaveDialog {readers} onclose={() => (isSaving = false)} />{/if}
{#if returns}<MergeDialog files={returns} onclose={() => (returns = undefined)} />{/if}
{#if conflict}<ConflictDialog {...conflict} onclose={() => (conflict = undefined)} />{/if}

<style>
  ul {
    max-height: 180px;
    margin: 6px 0 0;
    overflow-y: auto;
  }
</style>
