package dev.lockstep.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MinHeapTest {
    private record KeyedItem(long key, int item) {}

    @Test
    void popsByKeyAndThenByItemAsAPriorityQueueDoes() {
        Random random = new Random(1);
        MinHeap heap = new MinHeap(4);
        PriorityQueue<KeyedItem> expected =
                new PriorityQueue<>(Comparator.comparingLong(KeyedItem::key).thenComparingInt(KeyedItem::item));
        for (int operation = 0; operation < 2_000 || !expected.isEmpty(); operation++) {
            if (operation < 2_000 && (expected.isEmpty() || random.nextInt(3) > 0)) {
                KeyedItem added = new KeyedItem(random.nextInt(50), random.nextInt(16));
                heap.push(added.key(), added.item());
                expected.add(added);
            } else {
                assertThat(new KeyedItem(heap.minKey(), heap.pop())).isEqualTo(expected.remove());
            }
            assertThat(heap.isEmpty()).isEqualTo(expected.isEmpty());
        }
    }

    @Test
    void keepsTheLargestKeyAndItem() {
        MinHeap heap = new MinHeap(21);
        heap.push((1L << 42) - 1, (1 << 21) - 1);
        heap.push(0, 0);
        assertThat(heap.pop()).isZero();
        assertThat(heap.minKey()).isEqualTo((1L << 42) - 1);
        assertThat(heap.pop()).isEqualTo((1 << 21) - 1);
    }

    @Test
    void aClearedHeapIsEmptyAndItsKeyExceedsEveryOther() {
        MinHeap heap = new MinHeap(4);
        heap.push(3, 1);
        heap.clear();
        assertThat(heap.isEmpty()).isTrue();
        assertThat(heap.minKey()).isEqualTo(Long.MAX_VALUE);
    }
}
