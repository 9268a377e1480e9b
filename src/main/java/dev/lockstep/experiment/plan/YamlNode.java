package dev.lockstep.experiment.plan;

import dev.lockstep.format.InputFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A YAML value that knows its place in the file. Scalars stay as they were typed, so {@code 010} is no octal. */
record YamlNode(Path file, Node node) {
    static YamlNode read(Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try {
            Node root = new org.yaml.snakeyaml.Yaml(options).compose(new StringReader(InputFile.text(file)));
            if (root == null) {
                throw new InputException(file + " is empty: give it at least a network and a collective");
            }
            return new YamlNode(file, root);
        } catch (MarkedYAMLException e) {
            if (String.valueOf(e.getProblem()).contains("another document")) {
                throw new InputException(
                        place(file, e.getProblemMark()) + ": --- begins a second experiment: give it a file of its own",
                        e);
            }
            Mark begun = e.getContextMark();
            String context = begun == null ? "" : ", " + e.getContext() + " from line " + (begun.getLine() + 1);
            throw new InputException(
                    place(file, e.getProblemMark()) + ": this is not valid YAML: " + e.getProblem() + context, e);
        } catch (YAMLException e) {
            throw new InputException(file + ": this is not valid YAML: " + e.getMessage(), e);
        }
    }

    /** The members of a mapping by their known keys, which may be typed in any case, and singular or plural. */
    Map<String, YamlNode> members(List<String> known) {
        if (!(node instanceof MappingNode mapping)) {
            throw refusal("expected keys with values here, as in 'network: mesh:4x4', with a space after the colon");
        }
        Map<String, YamlNode> members = new LinkedHashMap<>();
        for (NodeTuple member : mapping.getValue()) {
            YamlNode key = new YamlNode(file, member.getKeyNode());
            String typed = Names.fold(key.text());
            if (typed.matches("[0-9].*")) {
                throw key.refusal("in braces a comma ends a value: put it in quotes, as in \"kautz:3,2\"");
            }
            String name = Stream.of(typed, typed + "s", typed.replaceFirst("s$", ""))
                    .filter(known::contains)
                    .findFirst()
                    .orElseThrow(() -> Names.unknown("key", key.text(), known).at(key.place()));
            if (members.put(name, new YamlNode(file, member.getValueNode())) != null) {
                throw key.refusal("'" + name + "' stands twice: give it once, with a list of values");
            }
        }
        return members;
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    /** The items of a list. Any other value is a list of one. */
    List<YamlNode> items() {
        if (!(node instanceof SequenceNode list)) {
            return List.of(this);
        }
        if (list.getValue().isEmpty()) {
            throw refusal("the list is empty: give a value, or remove the key");
        }
        return list.getValue().stream().map(item -> new YamlNode(file, item)).toList();
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw refusal(
                    "expected one value here: write a spec without a space, as in mesh:4x4, and quote other text");
        }
        if (scalar.getValue().isBlank()) {
            throw refusal("the value is missing: give one, or remove the key");
        }
        return scalar.getValue().strip();
    }

    int number(String what, int min, int max) {
        String typed = text();
        return within(() -> Names.number(what, typed, min, max));
    }

    boolean yesOrNo(String what) {
        return switch (Names.fold(text())) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw refusal(what + " must be true or false, not '" + text() + "'");
        };
    }

    /** Puts this value's place in front of any refusal. */
    <T> T within(Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw e.at(place());
        }
    }

    InputException refusal(String message) {
        return new InputException(message).at(place());
    }

    private String place() {
        return place(file, node.getStartMark());
    }

    private static String place(Path file, @Nullable Mark mark) {
        return mark == null ? file.toString() : file + ":" + (mark.getLine() + 1) + ":" + (mark.getColumn() + 1);
    }
}
