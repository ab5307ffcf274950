import { render, Text } from 'ink';

render(<Text>paqad</Text>, { interactive: true });
