package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            evolv mesh:4x4 alltoall                                     | did you mean 'evolve'?
            evolve msh:4x4 alltoall                                     | did you mean 'mesh'?
            help evolv                                                  | did you mean 'evolve'?
            evolv --help                                                | did you mean 'evolve'?
            evolve alltoall mesh:4x4                                    | write mesh:4x4 alltoall
            traffic mesh:4x4 --threads 1025                             | from 1 to 1024
            evolve mesh:4x4 altoall                                     | did you mean 'alltoall'?
            evolve mesh:4x4 alltoall --routing minmal                   | did you mean 'minimal'?
            evolve mesh:4x4 alltoall --method clasic                    | did you mean 'classic'?
            evolve mesh:4x4 alltoall --thread 2                         | did you mean '--threads'?
            evolve mesh:4x4                                             | evolve needs COLLECTIVE
            compare                                                     | compare needs NETWORK and COLLECTIVE
            evolve mesh:4x4 alltoall --time                             | --time TIME
            evolve mesh:4x4 alltoall --time soon                        | 'soon' is no length of time
            evolve mesh:4x4 alltoall --threads 0                        | --threads must be
            evolve mesh:4x4 alltoall --steps -3                         | --steps must be
            evolve mesh:4x4 alltoall --seed x                           | --seed
            evolve mesh:4x4 alltoall --chunks 0                         | chunks
            evolve mesh:4x4 broadcast --root 16                         | '16'
            evolve mesh:4x4 alltoall --senders 0 1                      | unexpected argument '1'
            evolve hypercube:40 alltoall                                | the limit is 4,096
            evolve hypercube:12 alltoall                                | the limit is
            evolve absent.edges alltoall                                | absent.edges
            evolve mesh:4 alltoall --fail-link 1-2                      | no path leads from '0' to '2'
            evolve mesh:4x4 alltoall --fail-link 0-5                    | no link from '0' to '5'
            evolve mesh:4x4 broadcast --root 3 --fail-node 3            | the root '3' has failed
            evolve mesh:4x4 alltoall --root 3                           | root
            evolve petersen alltoall --routing dimension-order          | dimension-order routing needs
            evolve mesh:4x4 alltoall --switching tdm --sync none        | --sync none has no meaning
            evolve mesh:4x4 allreduce --method classic                  | classic
            evolve ring:4 aas --population 0                            | --population must be a whole number from 2
            evolve ring:4 aas --population 1.5                          | --population must be
            evolve ring:4 aas --crossover-rate NaN                      | --crossover-rate must be a probability
            evolve ring:4 aas --mutation-rate -0.1                      | --mutation-rate must be a probability
            evolve ring:4 aas --method no-crossover --crossover-rate 1  | no-crossover has no crossover
            evolve ring:4 aas --method greedy --population 8            | drop --population
            evolve ring:4 aas --method local --mutation-rate 0          | drop --mutation-rate
            evolve ring:4 aas --log - -o -                              | both name
            reproduce --quick rings -o -                                | name a folder
            validate -                                                  | name /dev/stdin
            network -                                                   | name /dev/stdin
            evolve ring:4 aas --size 1GB                                | has no bandwidth
            evolve ring:4 aas --size 1000                               | --size must be a size with its unit
            evolve ring:4 aas --size 1GB --bandwidth 50                 | --bandwidth must be a bandwidth with its unit
            evolve ring:4 aas --size 1GB --bandwidth 0GB/s              | above zero
            evolve ring:4 aas --size 1GB --latency=-1us                 | --latency must be from 0
            evolve ring:4 aas --size 1GB --bandwidth 1GB/s --startup 5  | --startup must be a time with its unit
            evolve ring:4 aas --size 1GB --bandwidth 1GB/s --flits 4    | --flits describes worms
            bounds ring:4 aas --sync timed --latency 1us                | or give --size
            faults ring:4 aas --hold-latency                            | give a --size
            evolve ring:4 aas --sync timed --startup 2us                | counts cycles unless there is a --size
            evolve ring:4 aas --sync timed --steps 3                    | --steps has no meaning
            compare ring:4 aas --mutation-rate 1.5                      | --mutation-rate must be a probability
            faults ring:4 aas --population 1                            | --population must be
            compare mesh:4x4 alltoall --switching tdm                   | no meaning under --switching tdm
            compare mesh:4x4 alltoall --flits 16,0                      | --flits must be
            compare mesh:4x4 alltoall --plot times.eps                  | .png or .pdf
            faults mesh:4x4 alltoall --routing dimension-order          | cannot go round a failure
            """)
    void badUsageGetsOneLineThatNamesTheCause(String line, String cause) {
        assertThat(CommandRun.of(line).refusal()).startsWith("lockstep: ").contains(cause);
    }
}
