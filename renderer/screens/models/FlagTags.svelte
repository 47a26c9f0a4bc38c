<script lang="ts">
  import { MODEL_FLAGS, type ModelFlag } from '#shared/learning/combined/wording';
  import { flagWords } from './words';

  let { flags }: { flags: string[] } = $props();
</script>

{#each flags as flag (flag)}
  <span class="tag warn" title={MODEL_FLAGS[flag as ModelFlag]}>{flagWords(flag)}</span>
{/each}
