<!-- Takes Ctrl+Z and the menu's Undo for as long as it is on the page. -->
<script lang="ts">
  import { hasCommandKey, isTaken } from '../client/keys';
  import { session } from '../client/session.svelte';

  let { onundo }: { onundo(): unknown } = $props();

  function onkeydown(event: KeyboardEvent) {
    if (hasCommandKey(event) && event.key === 'z' && !isTaken(event)) onundo();
  }

  $effect(() => session.onMenu(({ name }) => name === 'undo' && onundo()));
</script>

<svelte:window {onkeydown} />
