#ifndef LOCKSTEP_NO_MAIN

#define TYPE ${type}
typedef ${element} element;
enum { EVERYONE = -1, REFERENCE_IN_PLACE = ${inPlace} };

static const char title[] = ${title};
static const char *const names[RANKS] = {
    ${names}
};

/* Who has how many pieces for whom, where MPI's collective takes counts. An empty row ends the table. */
static const struct {
    int sender, receiver, pieces;
} traffic[] = {
    ${traffic}
};
static int to[RANKS], to_at[RANKS], from[RANKS], from_at[RANKS];

static void count_traffic(int rank, int n)
{
    for (int i = 0; traffic[i].pieces; i++) {
        int sender = traffic[i].sender, receiver = traffic[i].receiver;
        if (receiver != EVERYONE && (sender == rank || sender == EVERYONE))
            to[receiver] = traffic[i].pieces * n;
        if (sender != EVERYONE && (receiver == rank || receiver == EVERYONE))
            from[sender] = traffic[i].pieces * n;
    }
    for (int peer = 1; peer < RANKS; peer++) {
        to_at[peer] = to_at[peer - 1] + to[peer - 1];
        from_at[peer] = from_at[peer - 1] + from[peer - 1];
    }
}

${parts}typedef void collective(int rank, element *in, element *out, int n);

static void by_mpi(int rank, element *in, element *out, int n)
{
    if (REFERENCE_IN_PLACE)
        memcpy(out, in, (size_t)(send_pieces[rank] * n) * sizeof *in);
    ${referenceCall};
}

static void by_schedule(int rank, element *in, element *out, int n)
{
    int error = ${function}(in, out, n, TYPE, ${opArgument}MPI_COMM_WORLD);
    if (error != MPI_SUCCESS) {
        fprintf(stderr, "rank %d: the schedule failed with MPI error %d\n", rank, error);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

static double maximum(double value)
{
    double result;
    MPI_Allreduce(&value, &result, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return result;
}

/* Ranks leave a barrier at different times. If they share a clock, they wait for a moment that all can reach. */
static double start_together(void)
{
    int known, *is_global;
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_WTIME_IS_GLOBAL, &is_global, &known);
    MPI_Barrier(MPI_COMM_WORLD);
    double now = MPI_Wtime();
    if (known && *is_global) {
        double latest = maximum(now), start = maximum(latest + 4 * (MPI_Wtime() - now)), before;
        do {
            before = now;
            now = MPI_Wtime();
        } while (before < now && now < start);
    }
    return now;
}

/* The mean time of a call on the slowest rank. */
static double seconds(collective *run, int rank, element *in, element *out, int n, int repetitions)
{
    double spent = 0;
    for (int i = 0; i < repetitions; i++) {
        double start = start_together();
        run(rank, in, out, n);
        spent += MPI_Wtime() - start;
    }
    return maximum(spent) / repetitions;
}

/* Scrambled, so that a piece that is missing, misplaced or added twice shows. */
static element test_value(int rank, int index)
{
    unsigned long long x = ((unsigned long long)rank << 32 | (unsigned)index) + 1;
    for (int round = 0; round < 2; round++) {
        x *= 0x9e3779b97f4a7c15ULL;
        x ^= x >> 32;
    }
    return (element)x;
}

static int count_wrong_ranks(int rank, const element *got, const element *expected, int n)
{
    int wrong = 0, wrong_ranks;
    for (int i = 0; i < receive_pieces[rank] * n && !wrong; i++) {
        wrong = got[i] != expected[i];
        if (wrong)
            fprintf(stderr, "MISMATCH at rank %d (%s), piece %d, element %d: %u, but ${reference} gives %u\n",
                    rank, names[rank], i / n, i % n, got[i], expected[i]);
    }
    MPI_Allreduce(&wrong, &wrong_ranks, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return wrong_ranks;
}

static int check_and_time(int rank, int max_pieces, int n, int repetitions)
{
    size_t room = (size_t)max_pieces * (size_t)n;
    element *in = calloc(3 * room, sizeof *in);
    if (!in) {
        fprintf(stderr, "rank %d: out of memory: use fewer elements per piece\n", rank);
        return MPI_Abort(MPI_COMM_WORLD, 2);
    }
    element *got = in + room, *expected = got + room;
    for (int i = 0; i < send_pieces[rank] * n; i++)
        in[i] = test_value(rank, i);
    count_traffic(rank, n);
    by_mpi(rank, in, expected, n);
    by_schedule(rank, in, got, n);
    int wrong_ranks = count_wrong_ranks(rank, got, expected, n);
    if (wrong_ranks == 0) {
        double ours = seconds(by_schedule, rank, in, got, n, repetitions);
        double theirs = seconds(by_mpi, rank, in, expected, n, repetitions);
        if (rank == 0)
            printf("OK: %s matches ${reference} on %d ranks, %zu bytes a piece\n%-20s%12.1f us\n%-20s%12.1f us\n",
                   title, RANKS, (size_t)n * sizeof *in, "schedule", ours * 1e6, "${reference}", theirs * 1e6);
    } else if (rank == 0) {
        printf("FAILED: %s differs from ${reference} on %d of %d ranks\n", title, wrong_ranks, RANKS);
    }
    free(in);
    return wrong_ranks != 0;
}

/* A whole number from 1 to `max`, or 0 if the text is none. */
static int number(const char *text, int max)
{
    char *end;
    long value = strtol(text, &end, 10);
    return *end || value < 1 || value > max ? 0 : (int)value;
}

int main(int argc, char **argv)
{
    int rank, ranks, max_pieces = 1, status = 2;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    for (int peer = 0; peer < RANKS; peer++) {
        max_pieces = send_pieces[peer] > max_pieces ? send_pieces[peer] : max_pieces;
        max_pieces = receive_pieces[peer] > max_pieces ? receive_pieces[peer] : max_pieces;
    }
    int n = number(argc > 1 ? argv[1] : "${elements}", INT_MAX / max_pieces);
    int repetitions = number(argc > 2 ? argv[2] : "3", INT_MAX);
    if (ranks != RANKS) {
        if (rank == 0)
            fprintf(stderr, "%s needs %d ranks, not %d: start it with -n %d\n", title, RANKS, ranks, RANKS);
    } else if (!n || !repetitions || argc > 3) {
        if (rank == 0)
            fprintf(stderr, "usage: %s [ELEMENTS_PER_PIECE (1 to %d) [REPETITIONS (1 or more)]]\n", argv[0],
                    INT_MAX / max_pieces);
    } else {
        status = check_and_time(rank, max_pieces, n, repetitions);
    }
    MPI_Finalize();
    return status;
}

#endif
