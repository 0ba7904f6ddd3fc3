from superply_client.cli import main

main()
