package dev.lockstep;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.lockstep.schedule.Model;
import dev.lockstep.search.kernel.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String FACADE = "";

    /** A package may use those in earlier rows, and none in its own row or a later one. */
    private static final List<List<String>> ROWS = List.of(
            List.of("input", "graph"),
            List.of("network"),
            List.of("schedule"),
            List.of("symmetry"),
            List.of("validate", "bound", "simulate"),
            List.of("search"),
            List.of("format"),
            List.of("report"),
            List.of("workflow"),
            List.of(FACADE),
            List.of("experiment"),
            List.of("cli"));

    private static final Path SOURCES = Path.of("src", "main", "java");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> Files.exists(sourceOf(location.asURI().toString())))
            .importPackages("dev.lockstep");
    private static final JavaClasses SEARCH =
            PRODUCT.that(JavaClass.Predicates.resideInAPackage("dev.lockstep.search.."));

    @Test
    void aPackageUsesOnlyTheRowsAboveItsOwn() {
        assertThat(PRODUCT).isNotEmpty().allMatch(type -> row(type) >= 0, "is in a row");
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> !allowed(
                                use.getOriginClass(), use.getTargetClass().getBaseComponentType())))
                .isEmpty();
    }

    @Test
    void aPackageOfTheSearchUsesOnlyThoseBeforeIt() {
        List<String> order = List.of(
                ".kernel",
                ".vc",
                ".quotient",
                ".path",
                ".tree",
                ".tree.construction",
                ".list",
                ".place",
                ".classic",
                ".genetic",
                "");

        ToIntFunction<JavaClass> rank =
                type -> order.indexOf(type.getPackageName().replace("dev.lockstep.search", ""));
        assertThat(SEARCH).isNotEmpty().allMatch(type -> rank.applyAsInt(type) >= 0, "is in a listed package");
        assertThat(SEARCH.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> rank.applyAsInt(use.getTargetClass().getBaseComponentType())
                                > rank.applyAsInt(use.getOriginClass())))
                .isEmpty();
    }

    @Test
    void onlyTimingKnowsTheSwitching() {
        JavaClasses others = SEARCH.that(DescribedPredicate.not(JavaClass.Predicates.belongToAnyOf(Timing.class)));
        noClasses().should().callMethod(Model.class, "switching").check(others);
        noClasses()
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Model.Switching.class)
                .check(others);
    }

    @Test
    void aSimpleNameStandsForOneThingOutsideTheFacade() {
        assertThat(PRODUCT.stream()
                        .filter(type -> type.isTopLevelClass() && !top(type).equals(FACADE))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheCommandLineParsesArgumentsAndPrints() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.lockstep.cli")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(PRODUCT);
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(
                PRODUCT.that(JavaClass.Predicates.resideOutsideOfPackage("dev.lockstep.cli")));
    }

    @Test
    void onlyOnePackageLoadsSpark() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.lockstep.experiment.spark")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "scala..")
                .check(PRODUCT);
    }

    @Test
    void noStaticFieldCanBeReassigned() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
    }

    @Test
    void everyPackageButTheFacadeSaysThatItIsInternal() throws IOException {
        for (String name :
                PRODUCT.stream().map(JavaClass::getPackageName).distinct().toList()) {
            String info = Files.readString(SOURCES.resolve(name.replace('.', '/') + "/package-info.java"));
            assertThat(info).as(name).contains("@NullMarked");
            assertThat(info.contains("Internal")).as(name).isEqualTo(!name.equals("dev.lockstep"));
        }
    }

    private static boolean allowed(JavaClass user, JavaClass used) {
        return !used.getName().startsWith("dev.lockstep.") || top(user).equals(top(used)) || row(used) < row(user);
    }

    private static int row(JavaClass type) {
        return IntStream.range(0, ROWS.size())
                .filter(row -> ROWS.get(row).contains(top(type)))
                .findFirst()
                .orElse(-1);
    }

    /** The package under which a class is listed: its own, or else the outermost that holds it. */
    private static String top(JavaClass type) {
        String name = type.getPackageName().replaceFirst("^dev\\.lockstep\\.?", "");
        return ROWS.stream().anyMatch(row -> row.contains(name)) ? name : name.split("\\.", -1)[0];
    }

    /** Where the source of a class file would be if the class were part of the product and no test. */
    private static Path sourceOf(String classFile) {
        String name = classFile.substring(classFile.lastIndexOf("dev/lockstep/"));
        return SOURCES.resolve(name.replaceFirst("(\\$.*)?\\.class$", ".java"));
    }
}
