<!-- The frame of every screen: a bar with its title and who is working, then its content. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import { session } from '../client/session.svelte';
  import { navigation } from '../shell/navigation.svelte';
  import { unsaved } from '../shell/unsaved';
  import { focusIfLost } from './focus';

  interface Props {
    title: string;
    subtitle?: string;
    /** Controls at the right of the bar. */
    actions?: Snippet;
    /** Whether the content lays itself out and scrolls by itself. */
    bare?: boolean;
    children: Snippet;
  }

  let { title, subtitle, actions, bare = false, children }: Props = $props();
  let heading: HTMLElement;

  onMount(() => focusIfLost(heading));
</script>

<main>
  <header class="row">
    {#if navigation.trail.length > 1}
      <button class="plain soft" onclick={navigation.back}>← Back</button>
    {/if}
    <h1 bind:this={heading} tabindex="-1">{title}</h1>
    {#if subtitle}<p class="soft clipped" title={subtitle}>{subtitle}</p>{/if}
    <div class="row push">
      {@render actions?.()}
      {#if session.isGuest}
        <strong>{session.overview.me.name}</strong>
      {:else}
        <button
          class="plain"
          title="Switch to another person"
          onclick={() => unsaved.allowsLeaving() && (session.person = undefined)}
        >
          <strong>{session.overview.me.name}</strong>
          <span class="soft" aria-hidden="true">▾</span>
          <span class="unseen">(switch person)</span>
        </button>
      {/if}
    </div>
  </header>
  {#if bare}
    {@render children()}
  {:else}
    <div class="scroll"><div class="content stack">{@render children()}</div></div>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  header {
    position: relative;
    flex: none;
    gap: 4px 16px;
    min-height: 52px;
    padding: 6px 16px 6px 24px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    outline: none;
  }

  header p {
    flex: 1 1 60px;
  }

  .scroll {
    position: relative;
    scroll-padding: 12px;
    overflow-y: auto;
  }

  .content {
    gap: 18px;
    max-width: 1240px;
    margin: 0 auto;
    padding: 22px 24px 60px;
  }

  @media (max-width: 760px) {
    header {
      gap: 2px 10px;
      min-height: 40px;
      padding: 3px 8px 3px 14px;
    }

    .content {
      padding: 14px 14px 40px;
    }
  }
</style>
