<!-- An open project with a chosen person: the sidebar and the current screen. -->
<script lang="ts">
  import { UserError } from '#shared/domain/errors';
  import { untrack, type Component } from 'svelte';
  import { Query } from '../client/query.svelte';
  import { call, session } from '../client/session.svelte';
  import { toasts } from '../client/toasts.svelte';
  import { outbox } from '../screens/annotate/outbox.svelte';
  import { navigation } from './navigation.svelte';
  import NoEssays from './NoEssays.svelte';
  import { SCREENS, screenList, type Screen, type ScreenName } from './screens';
  import Sidebar from './Sidebar.svelte';

  const overview = new Query('project.overview', () => ({}));
  const lastScreenKey = `screen/${session.caller.project}/${session.person}`;
  let isReady = $state(false);
  // A reader is not told how many essays there are, but the first import always brings a trait.
  const hasEssays = $derived(
    session.may('adjudicator') ? session.overview.counts.essays : session.overview.traits.length,
  );

  function firstScreen(): ScreenName {
    if (session.isCopy) return 'annotate';
    const allowed = screenList.filter(([, { role }]) => session.may(role)).map(([name]) => name);
    const isEmpty = !session.overview.counts.essays;
    const wanted = [isEmpty && 'exchange', localStorage.getItem(lastScreenKey)];
    return wanted.flatMap((name) => allowed.filter((screen) => screen === name))[0] ?? 'annotate';
  }

  function begin() {
    navigation.start(firstScreen());
    if (session.may('adjudicator'))
      void call('jobs.list', {}).then((jobs) => (session.jobs = jobs));
    outbox.restore(session.caller);
    // Without a connection, a screen could no longer be fetched.
    if (session.isGuest)
      for (const [, { role, load }] of screenList) if (session.may(role)) load().catch(() => {});
    isReady = true;
  }

  $effect.pre(() => {
    const { value, error } = overview;
    untrack(() => {
      if (value) session.overview = value;
      if (value && !isReady) begin();
      if (error instanceof UserError && error.code === 'forbidden') session.person = undefined;
      else if (error && !isReady) toasts.show(error.message, true);
    });
  });

  $effect(() => {
    if (isReady) localStorage.setItem(lastScreenKey, navigation.trail[0].screen);
  });

  $effect(() =>
    session.onMenu(({ name }) => {
      if (name === 'keys') navigation.start('annotate', { showKeys: true });
      if (name !== 'import') return;
      if (session.may('lead')) navigation.start('exchange');
      else toasts.show('Only a lead can import essays.');
    }),
  );
</script>

{#if isReady}
  {const visit = $derived(navigation.current!)}
  <div class="shell">
    <Sidebar />
    {#key visit}
      {const { title, purpose, load }: Screen = $derived(SCREENS[visit.screen])}
      {#if purpose && !hasEssays}
        <NoEssays {title} {purpose} />
      {:else}
        {#await load() then loaded}
          {const Shown = $derived(loaded.default as Component)}
          <Shown {...visit.props} />
        {/await}
      {/if}
    {/key}
  </div>
{/if}

<style>
  .shell {
    display: grid;
    --height: calc(100vh - var(--connection-bar, 0px));
    grid-template: var(--height) / 196px minmax(0, 1fr);
  }

  @media (max-width: 760px) {
    .shell {
      grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
      height: var(--height);
    }
  }
</style>
