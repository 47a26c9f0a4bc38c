<!-- Shown where the essay has a title, name block or works cited, to take them into its body. -->
<script lang="ts">
  import type { ReadingText } from '#shared/api/annotate';
  import { paragraphRange, type Layout } from '#shared/domain/layout';
  import { segment } from '#shared/text/segment';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';

  let { essay }: { essay: ReadingText } = $props();

  function extent(layout: Layout): number {
    const [start, end] = layout.length ? paragraphRange(layout.flat()) : [0, 0];
    return end - start;
  }

  const whole = $derived(extent(segment(essay.text, { whole: true })));
  const isApart = $derived(extent(essay.layout) < whole);
</script>

{#if isApart || extent(segment(essay.text)) < whole}
  <p>
    <button
      class="link"
      onclick={() => attempt(call('essays.setApart', { essay: essay.key, whole: isApart }))}
    >
      {isApart ? 'Take the lines set apart into the body' : 'Set its title and closing lines apart'}
    </button>
  </p>
{/if}
