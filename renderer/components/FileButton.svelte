<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label?: string;
    /** Shown in place of a plain button. */
    control?: Snippet<[choose: () => void]>;
    primary?: boolean;
    folder?: boolean;
    multiple?: boolean;
    disabled?: boolean;
    onchoose(files: File[]): void;
  }

  let {
    label,
    control,
    primary = false,
    folder = false,
    multiple = false,
    disabled = false,
    onchoose,
  }: Props = $props();
  let input: HTMLInputElement;

  function onchange() {
    if (input.files!.length) onchoose([...input.files!]);
    // Otherwise choosing the same file again, once it is corrected, would do nothing.
    input.value = '';
  }
</script>

{#if control}{@render control(() => input.click())}
{:else}<button type="button" class={{ primary }} {disabled} onclick={() => input.click()}>
    {label}
  </button>{/if}
<input bind:this={input} type="file" hidden {multiple} webkitdirectory={folder} {onchange} />
