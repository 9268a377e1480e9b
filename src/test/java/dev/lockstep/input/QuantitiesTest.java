package dev.lockstep.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({"1B,1", "1KB,1000", "1 kB,1000", "64MiB,67108864", "1.5gb,1500000000", "1e3 bytes,1000"})
    void readsSizes(String typed, long bytes) {
        assertThat(Quantities.bytes("size", typed)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({
        "50GB/s,50000000000",
        "100Gb/s,12500000000",
        "100 Gbps,12500000000",
        "53.6870912GB/s,53687091200",
        "1GiB/s,1073741824",
        "2 Mbit/s,250000",
        "1GBps,1000000000",
        "8gbps,1000000000",
        "8kb/s,1000"
    })
    void aSmallBMeansBits(String typed, long bytes) {
        assertThat(Quantities.bandwidth("bandwidth", typed)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"0,0", "0.35us,350000", "2 µs,2000000", "20ns,20000", "1s,1000000000000"})
    void readsTimes(String typed, long picoseconds) {
        assertThat(Quantities.picoseconds("latency", typed)).isEqualTo(picoseconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "50", "fast", "-1us", "-1GB", "-1GB/s", "0GB/s", "0B", "1e99s", "1e99GB", "1e99GB/s"})
    void refusesBareNegativeAndHugeFigures(String typed) {
        String end = ", not '" + typed + "'";
        assertThatThrownBy(() -> Quantities.bytes("size", typed)).hasMessageEndingWith(end);
        assertThatThrownBy(() -> Quantities.bandwidth("bandwidth", typed)).hasMessageEndingWith(end);
        assertThatThrownBy(() -> Quantities.picoseconds("latency", typed)).hasMessageEndingWith(end);
    }

    @Test
    void writesFiguresWithTheirUnits() {
        assertThat(Quantities.formatBytes(64L << 20)).isEqualTo("64 MiB");
        assertThat(Quantities.formatBytes(1_000_000_000)).isEqualTo("1 GB");
        assertThat(Quantities.formatBytes(1_500)).isEqualTo("1,500 B");
        assertThat(Quantities.formatBandwidth(12.5e9)).isEqualTo("12.5 GB/s");
        assertThat(Quantities.formatTime(2_884_615_385L)).isEqualTo("2,884.62 us");
        assertThat(Quantities.formatTime(0)).isEqualTo("0 us");
    }

    @ParameterizedTest
    @ValueSource(strings = {"50gb/s", "50 mb/sec", "1tib/s"})
    void aBandwidthInLowerCaseCouldBeEitherAndIsRefused(String typed) {
        assertThatThrownBy(() -> Quantities.bandwidth("bandwidth", typed)).hasMessageContaining("bytes or bits");
    }
}
