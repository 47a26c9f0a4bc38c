<script lang="ts">
  interface Props {
    label: string;
    primary?: boolean;
    folder?: boolean;
    multiple?: boolean;
    onchoose(files: File[]): void;
  }

  let { label, primary = false, folder = false, multiple = false, onchoose }: Props = $props();
  let input: HTMLInputElement;

  function onchange() {
    onchoose([...input.files!]);
    // Otherwise choosing the same file again, once it is corrected, would do nothing.
    input.value = '';
  }
</script>

<button type="button" class={{ primary }} onclick={() => input.click()}>{label}</button>
<input bind:this={input} type="file" hidden {multiple} webkitdirectory={folder} {onchange} />
