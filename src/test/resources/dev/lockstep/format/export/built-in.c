/* Under SimGrid, times the second call of MPI's own collective. Arguments: the collective and its --size in bytes. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void call(const char *collective, int *in, int *out, int block, int ranks)
{
    if (strcmp(collective, "allgather") == 0)
        MPI_Allgather(in, block, MPI_INT, out, block, MPI_INT, MPI_COMM_WORLD);
    else if (strcmp(collective, "alltoall") == 0)
        MPI_Alltoall(in, block, MPI_INT, out, block, MPI_INT, MPI_COMM_WORLD);
    else
        MPI_Allreduce(in, out, block * ranks, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

/* Element i of a rank's input is rank + i. */
static int expected(const char *collective, int i, int rank, int block, int ranks)
{
    if (strcmp(collective, "allreduce") == 0)
        return ranks * (ranks - 1) / 2 + ranks * i;
    return i / block + i % block + (strcmp(collective, "alltoall") == 0 ? rank * block : 0);
}

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const char *collective = argv[1];
    int block = atoi(argv[2]) / ranks / (int)sizeof(int);
    int inputs = strcmp(collective, "allgather") ? block * ranks : block;
    int *in = malloc((size_t)inputs * sizeof *in), *out = calloc((size_t)(block * ranks), sizeof *out);
    for (int i = 0; i < inputs; i++)
        in[i] = rank + i;
    call(collective, in, out, block, ranks);
    for (int i = 0; i < block * ranks; i++)
        if (out[i] != expected(collective, i, rank, block, ranks))
            abort();
    /* SimGrid's sleep is in simulated time, so all ranks start at one second. */
    usleep((unsigned)(1e6 * (1 - MPI_Wtime())) - 1);
    while (MPI_Wtime() < 1)
        continue;
    call(collective, in, out, block, ranks);
    double spent = MPI_Wtime() - 1, slowest;
    MPI_Reduce(&spent, &slowest, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("built-in %.2f us\n", 1e6 * slowest);
    return MPI_Finalize();
}
