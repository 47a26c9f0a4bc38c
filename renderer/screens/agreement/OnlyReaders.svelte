<script lang="ts">
  import { listOf } from '#shared/domain/words';
  import Callout from '../../components/Callout.svelte';
  import { agreementView } from './choices';

  const { choices } = agreementView();
</script>

{#if choices.readers}
  <Callout>
    Only {listOf(choices.readers)}.
    <button class="link" onclick={() => (choices.readers = undefined)}>Show everyone</button>
  </Callout>
{/if}
