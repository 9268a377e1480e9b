/*
 * A library that takes over collectives of an unchanged MPI application, written by Lockstep. It has schedules for
 *
 *     ${summaries}
 *
 * and leaves any other call to MPI.
 *
 *     mpicc -O2 -shared -fPIC -o liblockstep.so THIS_FILE.c
 *     mpiexec -n ${ranks} env LD_PRELOAD=./liblockstep.so LOCKSTEP_REPORT=1 ./application
 */
${serves}

#ifndef LOCKSTEP_BARRIERS /* 1 puts a barrier between steps */
#define LOCKSTEP_BARRIERS 0
#endif

