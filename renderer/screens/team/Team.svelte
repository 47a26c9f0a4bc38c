<script lang="ts">
  import type { Member } from '#shared/api/team';
  import { count, grouped } from '#shared/domain/words';
  import { Query } from '../../client/query.svelte';
  import { session } from '../../client/session.svelte';
  import Callout from '../../components/Callout.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import AddPeopleDialog from './AddPeopleDialog.svelte';
  import AssignDialog from './AssignDialog.svelte';
  import Calibration from './Calibration.svelte';
  import Members from './Members.svelte';
  import Packets from './packets/Packets.svelte';
  import PersonDialog from './PersonDialog.svelte';
  import QueueSettings from './QueueSettings.svelte';

  const query = new Query('team.board', () => ({}));
  let dialog = $state.raw<'add' | 'assign' | Member>();
  const isAlone = $derived(query.value?.members.length === 1);
  const onclose = () => (dialog = undefined);
  const { counts, settings } = $derived(session.overview);
</script>

<Page title="Team">
  {#snippet actions()}
    <button class={{ primary: isAlone }} onclick={() => (dialog = 'add')}>Add people</button>
    <button
      class={{ primary: !isAlone }}
      disabled={!query.value?.essays}
      onclick={() => (dialog = 'assign')}
    >
      Assign essays
    </button>
  {/snippet}
  <Loaded {query}>
    {#snippet children(board)}
      <section class="card stack">
        {#if board.essays}
          <h2>
            {grouped(board.finished)} of {count(board.essays, 'essay')} finished
          </h2>
          <progress value={board.finished} max={board.essays} aria-label="Essays finished"
          ></progress>
          <p class="row next">
            {#if board.untouched}
              <button class="link" onclick={() => navigation.go('essays', { status: 'unread' })}>
                {board.untouched}
                {settings.queue === 'open' ? 'not yet read' : 'not assigned to anyone'}
              </button>
            {/if}
            {#if board.thirdReads}
              <button class="link" onclick={() => navigation.go('essays', { status: 'thirdRead' })}>
                {board.thirdReads} waiting for a third read
              </button>
            {/if}
            {#if board.decisions}
              <button class="link" onclick={() => navigation.start('adjudicate')}>
                {board.decisions} waiting for a decision
              </button>
            {/if}
            {#if counts.flags}
              <button class="link" onclick={() => navigation.go('essays', { flagged: true })}>
                {counts.flags} flagged by readers
              </button>
            {/if}
          </p>
        {:else}
          <h2>No essays yet</h2>
          <p class="soft">Add your readers now, then import essays and share them out.</p>
          <p><button onclick={() => navigation.start('exchange')}>Import essays</button></p>
        {/if}
      </section>
      {#if !board.linked}
        <Callout tone="warn">
          Some readers share no essay with the rest, so their severity cannot be compared yet.
        </Callout>
      {/if}
      <section class="card">
        <Members {board} onedit={(member) => (dialog = member)} />
      </section>
      {#if board.essays}<Packets />{/if}
      <div class="columns" style:--column="400px">
        <QueueSettings />
        <Calibration uses={board.uses} />
      </div>
      {#if dialog === 'add'}<AddPeopleDialog {onclose} />
      {:else if dialog === 'assign'}<AssignDialog members={board.members} {onclose} />
      {:else if dialog}<PersonDialog member={dialog} {onclose} />{/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  progress {
    width: 100%;
  }

  .next {
    column-gap: 24px;
  }
</style>
