<script lang="ts">
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Page from '../../components/Page.svelte';
  import SavingForm from '../../components/SavingForm.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import BackupsDialog from '../../shell/BackupsDialog.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import Guidelines from './Guidelines.svelte';
  import SchemeEditor from './SchemeEditor.svelte';
  import Traits from './Traits.svelte';

  const TABS = { scores: 'Scores', labels: 'Labels', guidelines: 'Guidelines', project: 'Project' };

  let { trait }: { trait?: string } = $props();

  const shown = navigation.remembered<{ tab: keyof typeof TABS }>('shown', { tab: 'scores' });
  let showsBackups = $state(false);
  const { name, labelling } = $derived(session.overview.settings);
</script>

<Page title="Rubric and labels">
  <Tabs tabs={TABS} bind:current={shown.tab} />
  {#if shown.tab === 'scores'}
    <Traits chosen={trait} />
  {:else if shown.tab === 'labels'}
    <label>
      <input
        type="checkbox"
        bind:checked={
          () => labelling, (on) => attempt(call('setup.settings', { labelling: on }), 'Saved.')
        }
      />
      Readers label sentences and paragraphs
      <small>Turn this off if you want scores only.</small>
    </label>
    {#if labelling}
      <SchemeEditor kind="sentence" />
      <SchemeEditor kind="paragraph" />
    {/if}
  {:else if shown.tab === 'guidelines'}
    <Guidelines />
  {:else}
    <SavingForm
      title="Project"
      stored={{ name }}
      onsave={(draft) => attempt(call('setup.settings', draft), 'Saved.')}
    >
      {#snippet children(draft)}
        <label class="row">Name <input bind:value={draft.name} required /></label>
        {#if !session.isGuest}<p class="soft">
            It is kept in {session.status?.project?.folder}
          </p>{/if}
      {/snippet}
    </SavingForm>
    {#if session.status?.project?.folder}
      <section class="card stack">
        <div class="row">
          <h2>Backups</h2>
          <button class="push" onclick={() => (showsBackups = true)}>See and restore</button>
        </div>
        <p class="soft">
          The project is backed up as you work. You can restore a copy of it as it was.
        </p>
      </section>
    {/if}
    {#if showsBackups}<BackupsDialog onclose={() => (showsBackups = false)} />{/if}
  {/if}
</Page>
