<!-- Which word norms the style systems use, and the way to add or remove rated ones. -->
<script lang="ts">
  import { count, listOf } from '#shared/domain/words';
  import { NORM_SOURCES, type NormKind } from '#shared/learning/style/norms';
  import { fileInputs } from '../../../client/files';
  import { Query } from '../../../client/query.svelte';
  import { call } from '../../../client/session.svelte';
  import { attempt, toasts } from '../../../client/toasts.svelte';
  import FileButton from '../../../components/FileButton.svelte';
  import Loaded from '../../../components/Loaded.svelte';

  const norms = new Query('norms.list', () => ({}));

  let isReading = $state(false);

  const nameOf = (kind: NormKind) => NORM_SOURCES[kind].name.toLowerCase();

  async function add(chosen: File[]) {
    isReading = true;
    const added = await attempt(fileInputs(chosen).then((files) => call('norms.add', { files })));
    isReading = false;
    if (added)
      toasts.show(`Added rated norms of ${listOf(added.value.map(({ kind }) => nameOf(kind)))}.`);
  }

  const remove = (kind: NormKind) =>
    attempt(call('norms.remove', { kinds: [kind] }), `Back to the stand-in for ${nameOf(kind)}.`);
</script>

<section class="card stack" aria-label="Word norms">
  <div class="row">
    <h2>Word norms</h2>
    <span class="push">
      <FileButton
        label={isReading ? 'Reading…' : 'Add rated norms…'}
        multiple
        disabled={isReading}
        onchoose={add}
      />
    </span>
  </div>
  <p class="soft">
    Style is measured with lists of how vivid, grown-up and emotional each word is. The lists that
    people have rated do not come with Halfpoint, so it starts with stand-ins. Download a rated list
    from its authors and add the file as it is.
  </p>
  <Loaded query={norms}>
    {#snippet children(views)}
      <table>
        <tbody>
          {#each views as { kind, rated } (kind)}
            {const source = $derived(NORM_SOURCES[kind])}
            <tr>
              <th scope="row" class="nowrap">{source.name}</th>
              <td>
                <span class={['tag', rated ? 'good' : 'warn']}>{rated ? 'Rated' : 'Stand-in'}</span>
              </td>
              <td class="source">
                {#if rated}
                  {count(rated.words, 'word')} from {rated.file}
                {:else}
                  Made from {source.standIn}.
                  <div class="soft small">Rated list: {source.rated}</div>
                {/if}
              </td>
              <td class="number">
                {#if rated}
                  <button
                    class="link"
                    aria-label="Remove {rated.file}"
                    onclick={() => remove(kind)}
                  >
                    Remove
                  </button>
                {/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
      {#if views.some((view) => view.rated)}
        <p class="soft small">
          These count from the next run or training. A model keeps a copy of the lists it was
          trained with, so check their licences before you pass its file on.
        </p>
      {/if}
    {/snippet}
  </Loaded>
</section>

<style>
  .source {
    width: 100%;
    overflow-wrap: anywhere;
  }
</style>
