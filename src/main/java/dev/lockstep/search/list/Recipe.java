package dev.lockstep.search.list;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The genotype of a timed schedule, which {@link ListConstructions} decodes.
 *
 * @param alleles for each {@link Gene} in order, a number from 0 to 1
 */
public record Recipe(List<Double> alleles) {
    public static final Recipe FIRST =
            new Recipe(Arrays.stream(Gene.values()).map(Gene::firstAllele).toList());

    public Recipe {
        alleles = List.copyOf(alleles);
    }

    public double get(Gene gene) {
        return gene.value(alleles.get(gene.locus()));
    }

    public Recipe with(Gene gene, double value) {
        List<Double> changed = new ArrayList<>(alleles);
        changed.set(gene.locus(), gene.allele(value));
        return new Recipe(changed);
    }

    int count(Gene gene) {
        return (int) Math.round(get(gene));
    }

    boolean isOn(Gene gene) {
        return get(gene) >= 0.5;
    }

    /** A change to any gene draws other random choices. */
    SplittableRandom random() {
        return new SplittableRandom(alleles.hashCode());
    }
}
