<script lang="ts">
  import { describeMatrix, shadingOf, type Matrix } from '#shared/agreement/matrix';
  import { count } from '#shared/domain/words';

  /** `names` spell out the headings, where those are letters. */
  let {
    matrix,
    names,
    heading = 'Confusion matrix',
    onselect,
  }: {
    matrix: Matrix;
    names?: string[];
    heading?: string;
    onselect(title: string, essays: string[]): void;
  } = $props();
  const shade = $derived(shadingOf(matrix));

  function describe(row: number, column: number): string {
    const [first, second] = [row, column].map((at) => (names ?? matrix.headings)[at]);
    const { sides } = matrix;
    return sides ? `${sides[0]}: ${first}, ${sides[1]}: ${second}` : `${first} and ${second}`;
  }
</script>

<section class="card stack" aria-label={heading}>
  <h2>{heading}</h2>
  <table>
    <thead>
      <tr>
        <td></td>
        {#each matrix.headings as heading, at (at)}<th scope="col" title={names?.[at]}>
            {heading}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each matrix.cells as cells, row (row)}
        <tr>
          <th scope="row" title={names?.[row]}>{matrix.headings[row]}</th>
          {#each cells as cell, column (column)}
            {const title = $derived(describe(row, column))}
            <td class={{ same: row === column, unused: !matrix.sides && row > column }}>
              {#if cell.count}
                <button
                  style:--shade="{shade(cell) * 100}%"
                  title="{title}. See {count(cell.essays.length, 'essay')}"
                  aria-label="{title}: {count(cell.count, 'time')}"
                  onclick={() => onselect(title, cell.essays)}
                >
                  {cell.count}
                </button>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="soft small">{describeMatrix(matrix)} Choose a cell to see its essays.</p>
</section>

<style>
  table {
    --across: 0px;
    --down: 0px;
    width: auto;
    align-self: flex-start;
    border-collapse: separate;
    border-spacing: 2px;
  }

  th,
  td {
    border: 0;
    text-align: center;
  }

  th {
    padding: 0 4px;
    color: var(--soft);
    font-size: 12.5px;
    white-space: nowrap;
  }

  tbody td {
    --hue: var(--warn);
    width: clamp(32px, 3vw, 44px);
    min-width: 30px;
    height: 34px;
    border-radius: 5px;
    background: var(--page);
  }

  tbody .same {
    --hue: var(--accent);
    background: var(--accent-wash);
  }

  tbody .unused {
    background: none;
  }

  button {
    display: block;
    width: 100%;
    height: 34px;
    padding: 0 2px;
    border-color: transparent;
    border-radius: 5px;
    background: color-mix(in srgb, var(--hue) var(--shade), var(--card));
    font-size: 13px;
  }

  p {
    width: 0;
    min-width: max(100%, 220px);
  }
</style>
