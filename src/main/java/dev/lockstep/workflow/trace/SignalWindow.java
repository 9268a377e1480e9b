package dev.lockstep.workflow.trace;

/** A stretch of a signal, sampled at even steps. Each sample sums a few steps, so that small shifts change it little. */
final class SignalWindow {
    /** The steps that a sample usually sums. */
    static final int FINE = 5;

    /** Enough to hide where in a long burst each message falls. */
    static final int COARSE = 21;

    /** By component and step. */
    private final double[][] samples;

    private final double[] energies = new double[TrafficSignal.COMPONENTS];

    SignalWindow(TrafficSignal signal, double start, double step, int length, int smoothing) {
        samples = new double[TrafficSignal.COMPONENTS][length];
        double[][] sums = signal.runningSums(start - (smoothing - 1) * step / 2, step, length + smoothing);
        for (int component = 0; component < samples.length; component++) {
            for (int i = 0; i < length; i++) {
                samples[component][i] = sums[component][i + smoothing] - sums[component][i];
            }
            centre(component);
        }
    }

    int length() {
        return samples[0].length;
    }

    /**
     * The correlation with an equally long part of another window, about their means. It is normalised by the mean of
     * the two energies, so it is 1 only if they are equal in height as well as in shape. It is 0 for flat windows.
     */
    double similarity(SignalWindow other, int offset) {
        double product = 0;
        double energy = 0;
        for (int component = 0; component < samples.length; component++) {
            double[] own = samples[component];
            double[] theirs = other.samples[component];
            double sum = 0;
            double squares = 0;
            for (int i = 0; i < own.length; i++) {
                double sample = theirs[offset + i];
                product += own[i] * sample;
                sum += sample;
                squares += sample * sample;
            }
            energy += energies[component] + squares - sum * sum / own.length;
        }
        return energy < 1e-6 ? 0 : 2 * product / energy;
    }

    /** Moves this window a share of the way to a part of another. */
    void blend(SignalWindow other, int offset, double share) {
        for (int component = 0; component < samples.length; component++) {
            for (int i = 0; i < length(); i++) {
                samples[component][i] += share * (other.samples[component][offset + i] - samples[component][i]);
            }
            centre(component);
        }
    }

    private void centre(int component) {
        double[] own = samples[component];
        double sum = 0;
        for (double sample : own) {
            sum += sample;
        }
        double mean = sum / own.length;
        double energy = 0;
        for (int i = 0; i < own.length; i++) {
            own[i] -= mean;
            energy += own[i] * own[i];
        }
        energies[component] = energy;
    }
}
