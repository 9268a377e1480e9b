package dev.lockstep.search;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The CPU time of a run's threads, those that have ended too. Any thread may ask. */
final class CpuMeter {
    private final Map<Thread, AtomicLong> nanos = new ConcurrentHashMap<>();

    /** It counts the thread that makes it. */
    CpuMeter() {
        include(Thread.currentThread());
    }

    void include(Thread thread) {
        nanos.put(thread, new AtomicLong());
    }

    /** A thread that has ended reports no CPU time, so its last reading stands. */
    long nanos() {
        ThreadMXBean meter = ManagementFactory.getThreadMXBean();
        return nanos.entrySet().stream()
                .mapToLong(last -> last.getValue()
                        .accumulateAndGet(meter.getThreadCpuTime(last.getKey().getId()), Math::max))
                .sum();
    }
}
