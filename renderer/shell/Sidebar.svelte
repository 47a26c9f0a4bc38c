<script lang="ts">
  import { grouped } from '#shared/domain/words';
  import { groupBy } from 'es-toolkit';
  import { call, session } from '../client/session.svelte';
  import { attempt } from '../client/toasts.svelte';
  import { outbox } from '../screens/annotate/outbox.svelte';
  import { navigation } from './navigation.svelte';
  import { screenList, type ScreenName } from './screens';
  import SendBack from './SendBack.svelte';

  const { settings, counts } = $derived(session.overview);
  // A reader's copy holds no partners to give feedback against.
  const shown = $derived(
    screenList
      .filter(([, { group, role }]) => group && session.may(role))
      .filter(([name]) => !(session.isCopy && name === 'feedback'))
      .filter(([name]) => settings.labelling || name !== 'labeller'),
  );
  const groups = $derived(Object.entries(groupBy(shown, ([, { group }]) => group!)));

  /** In a narrow window the navigation is one row, which holds this many screens until unfolded. */
  const FIT_IN_A_ROW = 4;
  let isUnfolded = $state(false);

  function open(name: ScreenName) {
    isUnfolded = false;
    navigation.start(name);
  }

  const close = () => attempt(outbox.emptied().then(() => call('projects.close', {})));
</script>

<nav aria-label="Screens" class={{ unfolded: isUnfolded }}>
  {#if shown.length > FIT_IN_A_ROW}
    <button class="fold" aria-expanded={isUnfolded} onclick={() => (isUnfolded = !isUnfolded)}>
      All screens <span aria-hidden="true">{isUnfolded ? '▴' : '▾'}</span>
    </button>
  {/if}
  <header>
    <strong>Halfpoint</strong>
    <p class="soft">{settings.name}</p>
  </header>
  {#each groups as [group, screens] (group)}
    <section>
      <p class="group soft">{group}</p>
      {#each screens as [name, { title, count }] (name)}
        <button
          aria-current={navigation.trail[0]?.screen === name ? 'page' : undefined}
          onclick={() => open(name)}
        >
          {title}
          {#if count && counts[count]}<span class="soft">
              {grouped(counts[count])}
            </span>{/if}
        </button>
      {/each}
    </section>
  {/each}
  {#if session.isCopy}<SendBack />{/if}
  <footer>
    {#if settings.notice}<p class="soft">{settings.notice}</p>{/if}
    {#if !session.isGuest}<button class="soft" onclick={close}>Close project</button>{/if}
  </footer>
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    gap: 16px;
    padding: 14px 10px 10px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--side);
  }

  header,
  section p,
  footer p {
    padding: 0 10px;
  }

  strong {
    font-size: 16px;
  }

  p {
    font-size: 11.5px;
    overflow-wrap: anywhere;
  }

  .group {
    margin-bottom: 4px;
    font-weight: 600;
  }

  button {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    width: 100%;
    padding: 4px 9px;
    border-color: transparent;
    background: none;
    font-weight: 400;
    text-align: left;
  }

  button:hover:enabled {
    border-color: var(--line);
  }

  button[aria-current] {
    background: var(--card);
    box-shadow: 0 1px 2px rgb(0 0 0 / 0.1);
    font-weight: 600;
  }

  span {
    font-weight: 400;
  }

  footer {
    display: grid;
    gap: 8px;
    margin-top: auto;
  }

  .fold {
    display: none;
  }

  @media (max-height: 780px) {
    nav {
      gap: 14px;
    }

    button {
      padding-block: 2px;
    }
  }

  @media (max-width: 760px) {
    nav {
      flex-direction: row;
      white-space: nowrap;
      gap: 0;
      padding: 4px;
      border-right: 0;
    }

    header,
    section p,
    footer p {
      display: none;
    }

    section,
    footer {
      display: contents;
    }

    nav.unfolded {
      flex-wrap: wrap;
    }

    button {
      width: auto;
    }

    .fold {
      display: flex;
      margin-right: 4px;
      border-color: var(--line);
    }
  }
</style>
