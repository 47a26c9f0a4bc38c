<script lang="ts">
  import type { Snippet } from 'svelte';
  import { focus } from './focus';

  interface Props {
    label?: string;
    /** Shown in place of a plain button. */
    control?: Snippet<[choose: () => void]>;
    /** Whether it is the next step, which stands out and has the focus. */
    isNext?: boolean;
    folder?: boolean;
    multiple?: boolean;
    disabled?: boolean;
    onchoose(files: File[]): void;
  }

  let {
    label,
    control,
    isNext = false,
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
{:else}<button
    type="button"
    class={{ primary: isNext }}
    {disabled}
    {@attach isNext && focus}
    onclick={() => input.click()}
  >
    {label}
  </button>{/if}
<input bind:this={input} type="file" hidden {multiple} webkitdirectory={folder} {onchange} />
