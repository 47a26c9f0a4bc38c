<script lang="ts">
  import type { Exported } from '#shared/api/exchange';
  import { count } from '#shared/domain/words';
  import type { GradebookView } from '#shared/exports/gradebook';
  import { fileInputs } from '../../client/files';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import FileButton from '../../components/FileButton.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';

  interface Props {
    set?: string;
    isBusy: boolean;
    deliver(make: (reveal: boolean) => Promise<Exported>): void;
  }

  let { set, isBusy, deliver }: Props = $props();
  let book = $state.raw<GradebookView & { file: { name: string; bytes: Uint8Array } }>();
  let trait = $state<string>();
  let column = $state<string>();
  let newName = $state('');
  let outOf: number | null | undefined = $derived(
    book?.columns.find(({ name }) => name === column)?.outOf,
  );

  async function onchoose(chosen: File[]) {
    const [file] = await fileInputs(chosen);
    const view = (await attempt(call('gradebook.columns', { file })))?.value;
    if (view) [book, column] = [{ ...view, file }, view.likely];
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    deliver((reveal) =>
      call('gradebook.fill', {
        file: book!.file,
        column: column ?? newName,
        trait,
        set,
        outOf: outOf ?? undefined,
        reveal,
      }),
    );
  }
</script>

<section class="card stack">
  <h2>Your gradebook</h2>
  <p class="soft">
    {#if book}{book.file.name} has {count(book.students, 'student')}. Only the column that you
      choose changes.
    {:else}Download it from Canvas, Moodle or Blackboard, or bring your own. You get it back with
      one column filled, ready to upload.{/if}
  </p>
  <form class="stack" {onsubmit}>
    {#if book}
      <div class="row">
        <TraitSelect bind:trait />
        <select aria-label="Column to fill" bind:value={column}>
          {#each book.columns as { name }, i (i)}<option value={name}>{name}</option>{/each}
          <option value={undefined}>A new column</option>
        </select>
        {#if column === undefined}<input
            aria-label="Name of the new column"
            placeholder="Its name"
            required
            bind:value={newName}
          />{/if}
      </div>
      <label class="row">
        The top score is worth
        <input type="number" step="any" min="0" placeholder="itself" bind:value={outOf} />
      </label>
    {/if}
    <div class="row">
      {#if book}<button class="primary" disabled={isBusy}>Fill it in</button>{/if}
      <FileButton label={book ? 'Choose another…' : 'Choose your gradebook…'} {onchoose} />
    </div>
  </form>
</section>
