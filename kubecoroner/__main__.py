from kubecoroner.cli import main

main()
