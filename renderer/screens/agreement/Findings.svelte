<script lang="ts">
  import type { Finding } from '#shared/agreement/findings';
  import { navigation } from '../../shell/navigation.svelte';

  let {
    findings,
    onselect,
  }: { findings: Finding[]; onselect(title: string, essays: string[]): void } = $props();

  const SIGNS = { good: ['✓', 'Good'], note: ['i', 'Note'], act: ['!', 'To do'] };
</script>

<ul class="card" aria-label="Findings">
  {#each findings as { kind, tone, text, advice, essays }, at (at)}
    <li>
      <span class={['sign', tone]} role="img" aria-label={SIGNS[tone][1]}>{SIGNS[tone][0]}</span>
      <p>{text} <span class="soft">{advice}</span></p>
      {#if kind === 'adjudicate'}
        <button class="link" onclick={() => navigation.go('adjudicate')}>Adjudicate</button>
      {:else if essays}
        <button class="link" onclick={() => onselect(kind === 'labels' ? advice! : text, essays)}>
          See essays
        </button>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 8px;
    list-style: none;
  }

  li {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: baseline;
    gap: 10px;
    overflow-wrap: anywhere;
  }

  .sign {
    width: 20px;
    border-radius: 50%;
    background: var(--side);
    color: var(--soft);
    font: 700 12px/20px var(--sans);
    text-align: center;
  }

  .good {
    background: var(--accent-wash);
    color: var(--accent);
  }

  .act {
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>
