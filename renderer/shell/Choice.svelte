<!-- One of a list of things to pick, with a line that explains it. -->
<script lang="ts">
  let { title, detail, onclick }: { title: string; detail: string; onclick(): void } = $props();
</script>

<button {onclick}><strong>{title}</strong> <span class="soft small">{detail}</span></button>

<style>
  button {
    display: flex;
    flex-direction: column;
    padding: 12px 16px;
    border-color: var(--line);
    font-weight: 400;
    text-align: left;
    overflow-wrap: anywhere;
  }
</style>
