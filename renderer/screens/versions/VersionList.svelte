<script lang="ts">
  import type { VersionView } from '#shared/api/versions';
  import { count } from '#shared/domain/words';
  import { dateAndTime } from '../../client/dates';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Dialog from '../../components/Dialog.svelte';

  let { versions }: { versions: VersionView[] } = $props();
  let name = $state('');
  let removing = $state.raw<VersionView>();

  async function freeze(event: SubmitEvent) {
    event.preventDefault();
    if (await attempt(call('versions.freeze', { name }), 'The version is frozen.')) name = '';
  }
</script>

<section class="card stack" aria-label="Frozen versions">
  <h2>Frozen versions</h2>
  <p class="soft">
    A version keeps every gold score and label as it is at that moment. Freeze one before a round of
    corrections, and you can then see what they changed and whether a model gains by it.
    {#if !versions.length}If there is none when a suspect is first changed, one is frozen for you.{/if}
  </p>
  {#if versions.length}
    <table>
      <tbody>
        {#each versions as version (version.key)}
          <tr>
            <th scope="row">{version.name}</th>
            <td>{dateAndTime(version.time)}</td>
            <td>{count(version.scores, 'score')}, {count(version.labels, 'label')}</td>
            {#if session.may('lead')}
              <td class="number">
                <button class="link" onclick={() => (removing = version)}>Remove</button>
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  {#if session.may('lead')}
    <form class="row" onsubmit={freeze}>
      <input
        aria-label="Name of the version"
        placeholder="Name, such as Round 1"
        bind:value={name}
      />
      <button class={{ primary: !versions.length }}>Freeze the gold data</button>
    </form>
  {/if}
</section>
{#if removing}
  <Dialog
    title="Remove “{removing.name}”?"
    action="Remove"
    danger
    onsubmit={() => call('versions.remove', { version: removing!.key })}
    onclose={() => (removing = undefined)}
  >
    <p>It cannot be frozen again as it was. Today’s scores and labels, and the tables, stay.</p>
  </Dialog>
{/if}
