<script lang="ts">
  import { count } from '#shared/domain/words';
  import { dateAndTime } from '../../client/dates';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import SavingForm from '../../components/SavingForm.svelte';

  const versions = new Query('setup.guidelines', () => ({}));
  const { text, version } = $derived(session.overview.guideline);
</script>

<SavingForm
  title="Guidelines"
  stored={{ text }}
  action="Publish as version {version + 1}"
  onsave={(draft) => attempt(call('setup.publishGuidelines', draft), 'Published.')}
>
  {#snippet children(draft)}
    <p class="soft">
      Readers can open these beside any essay. Each read records the version that it was made under.
    </p>
    <textarea rows="14" aria-label="Text of the guidelines" bind:value={draft.text}></textarea>
  {/snippet}
</SavingForm>

<section class="card stack">
  <h2>Versions</h2>
  {#each [...(versions.value ?? [])].reverse() as { version, time, text, reads } (version)}
    <details>
      <summary>
        Version {version} <span class="soft">{dateAndTime(time)}, {count(reads, 'read')}</span>
      </summary>
      <p>{text}</p>
    </details>
  {/each}
</section>

<style>
  details p {
    margin-top: 8px;
    white-space: pre-wrap;
  }
</style>
